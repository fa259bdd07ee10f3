#include "authoring/scaffold.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "course/course.hpp"
#include "course/own_courses.hpp"
#include "text/unicode.hpp"
#include "workspace/new_files.hpp"
#include "workspace/templates.hpp"

namespace runner::authoring {
namespace {

// The project's own lessons stay below it.
constexpr int kFirstOwnNumber = 50;

struct PartName {
  std::string number;  // "50"
  std::string letter;  // empty for a lesson
  std::string name;
};

PartName parse_part(const std::string& typed) {
  const std::string word = fold(typed);
  const size_t digits = word.find_first_not_of("0123456789"), dash = word.find('-');
  const bool is_plain = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == word.npos;
  if (!is_plain || dash == word.npos || dash + 1 == word.size() || digits == 0 || digits > 4 || dash > digits + 1) {
    throw Error(kExitUsage, "own.bad-part", {{"typed", printable(typed)}});
  }
  const int number = parse_integer(word.substr(0, digits)).value_or(0);
  return {(number < 10 ? "0" : "") + std::to_string(number), word.substr(digits, dash - digits), word.substr(dash + 1)};
}

bool same_number(const std::string& a, const std::string& b) { return parse_integer(a) == parse_integer(b); }

class Scaffolder {
 public:
  explicit Scaffolder(fs::path course) : course_(std::move(course)) {}

  void add_course() {
    const std::string name = printable(course_.filename().string());
    add("course", "", {{"NAME", name}, {"NAME_TOML", quoted_string(name)}});
  }

  void add_lesson(const PartName& part) {
    for (const Lesson& lesson : lessons_) {
      if (same_number(lesson.id, part.number)) refuse_id(lesson.id, lesson.folder);
    }
    // Exercises may have come first.
    const fs::path folder = folder_with_number(part.number).value_or(part.number + "-" + part.name);
    const TemplateValues values = {{"ID", part.number}, {"NAME", part.name}};
    add("lesson", "lessons" / folder, values);
    const fs::path page = fs::path("docs") / language_code() / "lessons" / (folder.string() + ".md");
    files_[page] = fill_template("course/page", values).at("lesson.md");
    lessons_.emplace_back().id = part.number;
    lessons_.back().folder = folder;
  }

  void add_exercise(const PartName& part, ExerciseSort sort) {
    const std::vector<Exercise> exercises = load_exercises();
    if (const Exercise* taken = match_exercise(exercises, part.number + part.letter)) {
      refuse_id(taken->id, taken->folder);
    }
    fs::path lesson_folder = part.number + "-" + part.name;
    for (const Lesson& lesson : lessons_) {
      if (same_number(lesson.id, part.number)) lesson_folder = lesson.folder.filename();
    }
    const fs::path folder = "lessons" / folder_with_number(part.number).value_or(lesson_folder) / "exercises" /
                            (part.letter + "-" + part.name);
    add(sort_name(sort), folder, {{"NAME", part.name}});
  }

  std::string free_number() const {
    return std::to_string(std::max(kFirstOwnNumber, parse_integer(lessons_.back().id).value_or(0) + 1));
  }

  std::vector<fs::path> write() const {
    std::vector<fs::path> paths;
    for (const auto& [name, content] : files_) {
      paths.push_back(course_ / name);
      if (is_taken(paths.back()))
        throw Error(kExitUsage, "workspace.in-the-way", {{"path", display_path(paths.back())}});
    }
    for (const auto& [name, content] : files_) create_file(course_ / name, content);
    return paths;
  }

 private:
  [[noreturn]] static void refuse_id(const std::string& id, const fs::path& folder) {
    throw Error(kExitUsage, "own.id-taken", {{"id", id}, {"path", display_path(folder)}});
  }

  std::optional<fs::path> folder_with_number(const std::string& number) const {
    for (const fs::path& folder : list_folder(course_ / "lessons")) {
      const std::string name = folder.filename().string();
      if (is_folder(folder) && same_number(name.substr(0, name.find('-')), number)) return name;
    }
    return std::nullopt;
  }

  void add(const std::string& kind, const fs::path& folder, const TemplateValues& values) {
    for (auto& [name, content] : fill_template("course/" + kind, values)) files_[folder / name] = std::move(content);
  }

  fs::path course_;
  std::vector<Lesson> lessons_ = load_course();
  FileSet files_;
};

}  // namespace

Scaffolding scaffold(const fs::path& course, const std::string& part, ExerciseSort sort) {
  const bool exists = is_own_course(course);
  if (exists && part.empty())
    throw Error(kExitUsage, "own.course-exists", {{"folder", shell_line({display_path(course)})}});
  if (OwnCourses courses = own_courses(); exists) {
    const OwnCourse opened = open_course(course);
    std::erase_if(courses, [&](const OwnCourse& other) { return other.name == opened.name; });
    courses.push_back(opened);
    use_courses(std::move(courses));
  }
  Scaffolder scaffolder(course);
  if (!exists) scaffolder.add_course();
  PartName name = part.empty() ? PartName{scaffolder.free_number(), "a", "squares"} : parse_part(part);
  if (part.empty()) scaffolder.add_lesson({name.number, "", "first-lesson"});
  name.letter.empty() ? scaffolder.add_lesson(name) : scaffolder.add_exercise(name, sort);
  return {part.empty() ? name.number : name.number + name.letter, scaffolder.write()};
}

}  // namespace runner::authoring
