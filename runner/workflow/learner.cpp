#include "workflow/learner.hpp"

#include "base/error.hpp"
#include "course/course.hpp"
#include "system/layout.hpp"
#include "terminal/console.hpp"
#include "workspace/location.hpp"

namespace runner {

void warn(const std::string& message) {
  console::note(StyledText{{tr("general.warning-label"), Style::kWarning}, {message}});
}

Exercises select_exercises(const Invocation& /*invocation*/) { return load_exercises(); }

std::optional<Workspace> select_workspace(const Invocation& invocation) {
  const auto folder = find_workspace(invocation.value("--workspace"));
  return folder ? std::optional(Workspace(*folder, warn)) : std::nullopt;
}

Workspace require_workspace(const Invocation& invocation) {
  if (auto workspace = select_workspace(invocation)) return *workspace;
  throw Error(kExitUsage, "workspace.none", {{"command", invocation.command}});
}

bool names_an_exercise(const Exercises& exercises, const std::string& typed) {
  if (looks_like_exercise_id(typed)) return true;
  if (match_exercise(exercises, typed) == nullptr) return false;
  try {
    find_lesson(load_course(), typed);
    return false;
  } catch (const Error&) {
    return true;
  }
}

const Exercise& find_sound_exercise(const Exercises& exercises, const std::string& typed) {
  // A shell completes the file's name with its folder.
  const Exercise& exercise = find_exercise(exercises, is_file(typed) ? fs::path(typed).filename().string() : typed);
  if (exercise.problem.empty()) return exercise;
  throw Error(kExitFailure, "workspace.broken-exercise", {{"id", exercise.id}, {"problem", exercise.problem}});
}

const Exercise& select_exercise(const Invocation& invocation, const Exercises& exercises) {
  if (invocation.operands.size() == 1) return find_sound_exercise(exercises, invocation.operands.front());
  throw Error(kExitUsage, "workspace.one-exercise", {{"command", invocation.command}});
}

std::string command_in(const fs::path& workspace, const std::string& command) {
  const bool inside = find_workspace(std::nullopt) == workspace;
  return invocation_name() + " " + command + (inside ? "" : " --workspace " + shell_line({display_path(workspace)}));
}

}  // namespace runner
