#pragma once

#include "gradescope/assignment.hpp"
#include "grading/note.hpp"

// Gradescope's results.json.
namespace runner::gradescope {

struct ExerciseMark {
  std::string name;
  std::string code;  // stable: CheckResult::code, or "missing", "starter" or "unchecked"; empty for a pass
  std::string feedback;
  double mark = 0;  // out of 100
};

// What stands for each exercise until it has been marked.
std::vector<ExerciseMark> unreached_marks(const std::vector<Exercise>& exercises);

std::string results_text(const Assignment& assignment, const std::vector<ExerciseMark>& marks,
                         const grading::Notes& notes);

}  // namespace runner::gradescope
