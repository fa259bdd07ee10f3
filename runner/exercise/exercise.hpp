#pragma once

#include <array>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "text/messages.hpp"

// An exercise is a folder, COURSE/lessons/NN-lesson/exercises/a-name/. See docs/en/writing-exercises.md.
namespace runner {

inline constexpr const char* kExerciseManifestName = "exercise.toml";
inline constexpr size_t kHintCount = 3;

// Of a kernel exercise only the device code is compiled. A program exercise's host code runs too.
enum class ExerciseSort : uint8_t { kKernel, kProgram };
enum class ExerciseType : uint8_t { kWrite, kDebug, kOptimise };
const char* sort_name(ExerciseSort sort);
const char* type_name(ExerciseType type);

struct Exercise {
  std::string id;      // "06a"
  std::string name;    // "grid-stride"
  std::string lesson;  // its ID, "06"; the lesson itself need not exist
  fs::path folder;
  ExerciseSort sort = ExerciseSort::kKernel;
  ExerciseType type = ExerciseType::kWrite;
  Translated title;
  Translated task;                           // Markdown, without the title
  std::array<Translated, kHintCount> hints;  // Markdown, the mildest first
  // Read-only files for the learner to look at. The check uses these originals, whatever a workspace holds: an answer
  // includes the headers by their bare names, as it does those of common/, and is linked with the sources.
  std::vector<fs::path> support;
  bool rdc = false;
  Strings libraries;
  std::string problem;  // what is wrong with the folder; one bad exercise must not hide the others

  std::string label() const { return id + "-" + name; }
  std::string file_name() const { return label() + ".cu"; }  // in a workspace

  fs::path starter() const { return folder / "starter.cu"; }
  fs::path judge() const { return folder / "judge.cpp"; }
  // Of a program exercise. One without device code may be plain C++, which compiles faster.
  fs::path driver() const { return folder / (is_file(folder / "driver.cpp") ? "driver.cpp" : "driver.cu"); }
  // A handout leaves out these two, and can still be checked.
  fs::path solution() const { return folder / "solution.cu"; }
  fs::path wrong_answers() const { return folder / "wrong.toml"; }
  bool has_solution() const { return is_file(solution()); }
};

// The exercises of these courses, by ID. A course is a folder that holds lessons/. Of two with one ID, the later gets a
// `problem`.
std::vector<Exercise> load_exercises(const std::vector<fs::path>& courses);
// Those of the project, and of the own courses in use.
std::vector<Exercise> load_exercises();

// Accepts 06a, 6A, ０６ａ, 06a-grid-stride, that with .cu, grid-stride, or the title. Null if it is none of them.
const Exercise* match_exercise(const std::vector<Exercise>& exercises, const std::string& typed);
// The same, but throws Error, with a suggestion.
const Exercise& find_exercise(const std::vector<Exercise>& exercises, const std::string& typed);
// Whether it is a number and one letter, and so cannot mean a lesson.
bool looks_like_exercise_id(const std::string& typed);

}  // namespace runner
