#include "workflow/courses.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "text/unicode.hpp"
#include "workflow/learner.hpp"
#include "workspace/location.hpp"
#include "workspace/remembered_courses.hpp"

namespace runner {
namespace {

// A folder that is no workspace is for the command to refuse, or for `init` to make one.
std::optional<fs::path> workspace_in_use(const Invocation& invocation) {
  auto named = invocation.value("--workspace");
  if (invocation.command == "init" && !invocation.operands.empty()) named = invocation.operands.front();
  if (named) return !named->empty() && is_workspace(*named) ? find_workspace(named) : std::nullopt;
  // `check work/50a-name.cu` finds the workspace by the file.
  for (const std::string& operand : invocation.operands) {
    const fs::path folder = is_file(operand) ? fs::absolute(operand).parent_path() : fs::path();
    if (!folder.empty() && is_workspace(folder)) return resolved(folder);
  }
  return find_workspace(std::nullopt);
}

void add_remembered(OwnCourses& courses, const fs::path& workspace, const Strings& forgotten) {
  for (const RememberedCourse& remembered : remembered_courses(workspace)) {
    const bool is_named_anew = std::ranges::count(courses, remembered.name, &OwnCourse::name) != 0;
    if (is_named_anew || std::ranges::count(forgotten, remembered.name) != 0) continue;
    if (const auto course = remembered.find(workspace)) {
      courses.push_back(*course);
      continue;
    }
    warn(tr("own.moved", {{"name", printable(remembered.name)},
                          {"quoted", shell_line({printable(remembered.name)})},
                          {"folder", printable(remembered.absolute.string())},
                          {"workspace", shell_line({display_path(workspace)})}}));
  }
}

}  // namespace

OwnCourses named_courses(const Invocation& invocation) {
  OwnCourses courses;
  for (const std::string& typed : invocation.values("--course")) {
    const OwnCourse course = open_course(typed);
    const auto namesake = std::ranges::find(courses, course.name, &OwnCourse::name);
    if (namesake == courses.end()) {
      courses.push_back(course);
    } else if (*namesake != course) {
      throw Error(
          kExitUsage, "own.same-name",
          {{"name", course.name}, {"path", display_path(course.folder)}, {"other", display_path(namesake->folder)}});
    }
  }
  return courses;
}

void select_courses(const Invocation& invocation) {
  OwnCourses courses = named_courses(invocation);
  const auto workspace = workspace_in_use(invocation);
  const Strings forgotten = invocation.values("--forget-course");
  for (const std::string& name : forgotten) {
    if (workspace && std::ranges::count(remembered_courses(*workspace), name, &RememberedCourse::name) != 0) continue;
    throw Error(kExitUsage, "own.not-remembered", {{"name", printable(name)}});
  }
  if (workspace) add_remembered(courses, *workspace, forgotten);
  use_courses(std::move(courses));
}

}  // namespace runner
