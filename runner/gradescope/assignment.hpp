#pragma once

#include "grading/marks.hpp"

namespace runner::gradescope {

// What the teacher chose, as the autograder's assignment.json keeps it.
struct Assignment {
  Strings exercises;  // their IDs
  grading::Weights weights;
  double points = 100;  // for all exercises, in equal parts
  double minutes = 10;  // the container's limits, at first Gradescope's defaults
  double megabytes = 768;
  std::string secret;                           // that seeds are made from
  std::map<std::string, std::string> starters;  // by ID, why each is declared to fail
};

inline constexpr const char* kAssignmentName = "assignment.json";

std::string assignment_text(const Assignment& assignment);
// Throws Error.
Assignment read_assignment(const fs::path& file);

}  // namespace runner::gradescope
