#pragma once

#include "exercise/exercise.hpp"
#include "grading/student.hpp"

namespace runner::grading {

// Answers that are the same after renaming and reformatting.
struct Match {
  std::vector<size_t> students;
  bool has_solution = false;
  // Why honest work would match like this: "short" or "common". Empty for a match that is worth a look.
  std::string excuse;
};

// `index` is the exercise's among each student's answers. Takes time in proportion to the class.
std::vector<Match> find_matches(const Students& students, size_t index, const Exercise& exercise);

}  // namespace runner::grading
