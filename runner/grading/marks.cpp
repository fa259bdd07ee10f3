#include "grading/marks.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "text/unicode.hpp"

namespace runner::grading {
namespace {

using CaseTest = bool (*)(const CaseResult&);

// Weighted, and split by whether the starter has them.
struct Points {
  double gained = 0, to_gain = 0, kept = 0, to_keep = 0;
};

Tally add_part(const CheckResult& answer, const CheckResult& starter, double weight, CaseTest applies, CaseTest holds,
               Points& points) {
  Tally tally{0, static_cast<int>(std::ranges::count_if(answer.cases, applies))};
  for (size_t i = 0; i < answer.cases.size(); ++i) {
    if (!applies(answer.cases[i])) continue;
    const bool was_given = i < starter.cases.size() && holds(starter.cases[i]);
    const double share = weight / tally.possible;
    (was_given ? points.to_keep : points.to_gain) += share;
    if (!holds(answer.cases[i])) continue;
    ++tally.earned;
    (was_given ? points.kept : points.gained) += share;
  }
  return tally;
}

}  // namespace

Weights parse_weights(const std::string& text) {
  constexpr double kLargest = 1e6;
  std::vector<double> numbers;
  for (const std::string& word : split(fold(text), ",:/% ")) numbers.push_back(parse_number(word).value_or(-1));
  const auto is_weight = [](double number) { return number >= 0 && number <= kLargest; };
  if (numbers.size() != 3 || !std::ranges::all_of(numbers, is_weight) || std::ranges::max(numbers) == 0) {
    throw Error(kExitUsage, "grade.bad-weights", {{"value", printable(text)}});
  }
  return {numbers[0], numbers[1], numbers[2]};
}

Mark mark_of(const CheckResult& answer, const CheckResult& starter, const Weights& weights) {
  const CaseTest always = [](const CaseResult&) { return true; };
  const CaseTest has_budget = [](const CaseResult& one) { return one.has_budget; };
  const CaseTest is_correct = [](const CaseResult& one) { return one.correct; };
  const CaseTest is_clean = [](const CaseResult& one) { return one.correct && one.bug_free; };
  const CaseTest is_efficient = [](const CaseResult& one) { return one.correct && one.within_budget; };
  Points points;
  Mark mark;
  mark.correctness = add_part(answer, starter, weights.correctness, always, is_correct, points);
  mark.bugs = add_part(answer, starter, weights.bugs, always, is_clean, points);
  mark.efficiency = add_part(answer, starter, weights.efficiency, has_budget, is_efficient, points);
  mark.starter_earns_some = points.to_keep > 0;

  // The weights may leave out all that the exercise is about.
  double share = answer.status == Status::kPass ? 1 : 0;
  if (points.to_gain > 0) share = points.gained / points.to_gain;
  if (points.to_keep > 0) share *= points.kept / points.to_keep;
  mark.value = std::round(1000 * share) / 10;
  return mark;
}

std::string format_mark(double value) {
  const long tenths = std::lround(10 * value);
  return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10));
}

}  // namespace runner::grading
