#pragma once

#include <set>

#include "grading/intake/handins.hpp"

namespace runner::grading {

// Finds, among all that a student sent, the file that answers each exercise.
class AnswerFinder {
 public:
  // The answers' texts are written into `store`.
  AnswerFinder(const std::vector<Exercise>& marked, const ExerciseNames& names, fs::path store);

  Student find(Handin handin) const;

 private:
  struct Candidate;
  class Search;
  struct Wanted {
    const Exercise* exercise;
    Strings starter;                  // its tokens
    std::set<std::string> functions;  // that the starter has
  };

  std::vector<Wanted> wanted_;
  std::set<std::string> support_names_;
  const ExerciseNames& names_;
  fs::path store_;
};

}  // namespace runner::grading
