#pragma once

#include "base/files.hpp"
#include "text/messages.hpp"

// Lessons and exercises that are kept outside the project. See docs/en/own-courses.md.
namespace runner {

inline constexpr const char* kCourseManifestName = "course.toml";

struct OwnCourse {
  std::string name;  // stays the same when the folder moves
  fs::path folder;

  bool operator==(const OwnCourse&) const = default;
};
using OwnCourses = std::vector<OwnCourse>;

bool is_own_course(const fs::path& folder);
// The course of a lesson's folder.
fs::path course_of(const fs::path& lesson_folder);
// Throws Error if it is no course, or one of a later format.
OwnCourse open_course(const fs::path& folder);

// Adds them to the project's for the rest of the command. Throws Error if two of all these use one ID.
void use_courses(OwnCourses courses);
const OwnCourses& own_courses();
// The project's, and then those above.
std::vector<fs::path> course_folders();

// For an author who writes in one language: it stands in for the other.
Translated in_either_language(const std::string& english, const std::string& chinese);

}  // namespace runner
