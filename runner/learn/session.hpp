#pragma once

#include "course/course.hpp"
#include "exercise/check.hpp"
#include "workspace/workspace.hpp"

namespace runner {

struct SessionPlan {
  fs::path folder;  // the workspace
  std::vector<Lesson> course;
  Exercises exercises;  // at least one, and all sound
  std::string first;    // an ID; empty to go on where the learner stopped
  Backend backend;
  CheckOptions options;  // each check takes a fresh seed
  std::string notice;    // to show at the start
};

// The loop of `learn`, on the whole terminal, until the learner quits. Throws Error on Ctrl-C.
void run_session(const SessionPlan& plan);

}  // namespace runner
