#pragma once

#include "course/own_courses.hpp"

// The courses that a workspace uses beside the project's. The file's format is in docs/en/own-courses.md.
namespace runner {

struct RememberedCourse {
  std::string name;
  fs::path absolute;
  fs::path relative;  // to the workspace, for when both have moved together

  // Nothing if neither place holds a course of this name now. Throws Error if the course there cannot be read.
  std::optional<OwnCourse> find(const fs::path& workspace) const;
};
using RememberedCourses = std::vector<RememberedCourse>;

// Both throw Error for a file that is damaged, or a later release's.
RememberedCourses remembered_courses(const fs::path& workspace);
// Each of `courses` takes the place of any that has its name.
void remember_courses(const fs::path& workspace, const OwnCourses& courses, const std::vector<std::string>& forgotten);

}  // namespace runner
