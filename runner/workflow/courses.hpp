#pragma once

#include "cli/command.hpp"
#include "course/own_courses.hpp"

namespace runner {

// Those that --course names, each once. Throws Error.
OwnCourses named_courses(const Invocation& invocation);

// Puts those to use, and with them the ones that the workspace remembers. Warns of any that has gone.
void select_courses(const Invocation& invocation);

}  // namespace runner
