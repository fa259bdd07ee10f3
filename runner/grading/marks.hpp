#pragma once

#include "exercise/check.hpp"

namespace runner::grading {

struct Weights {
  double correctness = 60, bugs = 20, efficiency = 20;
};

// "60,20,20", in the order above. Throws Error.
Weights parse_weights(const std::string& text);

// Of the cases that one part of the mark is about.
struct Tally {
  int earned = 0, possible = 0;
};

struct Mark {
  double value = 0;  // 0 to 100, in tenths
  Tally correctness, bugs, efficiency;
  bool starter_earns_some = false;
};

// Both results come from checks of all cases, with one seed. Only what the starter lacks earns marks, so that an answer
// to a find-the-bug exercise gets nothing for what was right already; what it breaks scales the mark down.
Mark mark_of(const CheckResult& answer, const CheckResult& starter, const Weights& weights);

// "87.5", "100"
std::string format_mark(double value);

}  // namespace runner::grading
