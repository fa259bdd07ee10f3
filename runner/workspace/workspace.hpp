#pragma once

#include "exercise/exercise.hpp"
#include "workspace/progress.hpp"

namespace runner {

using Exercises = std::vector<Exercise>;

// kChanged: an earlier content of the file passed, and this one has not.
enum class Stage : uint8_t { kNew, kStarted, kChanged, kPassed };
const char* stage_name(Stage stage);

// Enough of a file to tell it from any answer that the check accepts. Nothing if it cannot be read.
std::optional<std::string> read_answer(const fs::path& file);
Stage stage_of(const Exercise& exercise, const std::optional<std::string>& answer, const Progress& progress);

// The first exercise from `start` on that is sound and has not passed, going round at the end.
std::optional<size_t> first_unfinished(const Exercises& exercises, const std::vector<Stage>& stages, size_t start);
// The same, from the one that was worked on last.
std::optional<size_t> where_to_resume(const Exercises& exercises, const std::vector<Stage>& stages,
                                      const Progress& progress);

// A learner's folder: one file for each exercise, and their progress.
class Workspace {
 public:
  Workspace(fs::path folder, ProgressFile::Warn warn);

  const fs::path& folder() const { return folder_; }
  const ProgressFile& progress() const { return progress_; }
  fs::path answer(const Exercise& exercise) const { return folder_ / exercise.file_name(); }
  std::vector<Stage> stages(const Exercises& exercises) const;

  // A pass belongs to this content alone. A failure takes away only a pass of the same content.
  void record_check(const Exercise& exercise, const std::string& answer, bool passed) const;
  // Counts one more hint as shown, and returns how many had been before.
  size_t take_hint(const Exercise& exercise) const;
  // Puts the starter back, and returns where the old content is kept, if it was any different.
  std::optional<fs::path> reset(const Exercise& exercise) const;

 private:
  fs::path folder_;
  ProgressFile progress_;
};

size_t hints_shown(const Exercise& exercise, const Progress& progress);

}  // namespace runner
