#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "exercise/validation.hpp"
#include "report/json_output.hpp"
#include "system/layout.hpp"
#include "terminal/console.hpp"
#include "text/unicode.hpp"
#include "workflow/answers.hpp"
#include "workflow/learner.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

// So that a validation can be repeated.
constexpr uint64_t kValidationSeed = 1;

std::vector<const Exercise*> exercises_to_validate(const std::vector<Exercise>& all, const Strings& operands) {
  if (all.empty()) throw Error(kExitUnavailable, "validate.none", {{"folder", data_folder().string()}});
  const auto is_of_lesson = [](const Exercise& exercise, const std::string& typed) {
    return parse_integer(fold(typed)) == parse_integer(exercise.lesson);
  };
  std::vector<const Exercise*> named, chosen;
  for (const std::string& typed : operands) {
    const bool is_lesson = std::ranges::any_of(all, [&](const Exercise& one) { return is_of_lesson(one, typed); });
    if (!is_lesson) named.push_back(&find_exercise(all, typed));
  }
  for (const Exercise& exercise : all) {
    const bool of_lesson =
        std::ranges::any_of(operands, [&](const auto& typed) { return is_of_lesson(exercise, typed); });
    if (operands.empty() || of_lesson || std::ranges::count(named, &exercise) != 0) chosen.push_back(&exercise);
  }
  return chosen;
}

void print_counts(const CaseResult& measured, int width) {
  Strings counts;
  for (const auto& [name, count] : measured.counts) {
    if (count != 0 && !name.starts_with("call:__")) counts.push_back(name + "=" + std::to_string(count));
  }
  console::print(
      wrap({{tr("validate.counts", {{"case", measured.label}}) + " " + join(counts, " "), Style::kDim}}, width));
}

void print_validation(const Validation& validation, bool with_verdicts) {
  const int width = console::width(Stream::kOutput);
  const Exercise& exercise = *validation.exercise;
  console::print(Lines{{status_label(validation.status()), {"  " + exercise.id + "  " + exercise.title.text()}}});
  if (!validation.problem.empty()) return console::print(validation.problem);
  if (validation.status() == Status::kSkip) return console::print(validation.trials.front().result.summary);
  for (const Trial& trial : validation.trials) {
    if (trial.problem.empty() && !with_verdicts) continue;
    const Span outcome = trial.problem.empty() ? Span{trial.result.code()} : Span{trial.problem, Style::kBad};
    console::print(Lines{{}, {{"== " + trial.name + "  ", Style::kHeading}, outcome}});
    console::print(verdict_lines(trial.result, width));
    if (trial.expected.empty() || trial.result.reason == "over-budget") print_counts(trial.result.cases.back(), width);
  }
}

nlohmann::json validation_json(const Validation& validation) {
  nlohmann::json answers = nlohmann::json::array();
  for (const Trial& trial : validation.trials) {
    answers.push_back(verdict_json(*validation.exercise, trial.result));
    answers.back().update({{"name", trial.name}, {"expected", trial.expected}, {"problem", trial.problem}});
  }
  return {{"id", validation.exercise->id},
          {"status", status_name(validation.status())},
          {"message", validation.problem},
          {"answers", answers}};
}

int validate(const Invocation& invocation) {
  const std::vector<Exercise> all = select_exercises(invocation);
  const std::vector<const Exercise*> chosen = exercises_to_validate(all, invocation.operands);
  CheckOptions options = select_check_options(invocation);
  if (!invocation.has("--seed")) options.seed = kValidationSeed;
  const Backend backend = select_backend(invocation);

  std::map<Status, size_t> counts;
  nlohmann::json results = nlohmann::json::array();
  validate_exercises(chosen, backend, options, [&](const Validation& validation) {
    ++counts[validation.status()];
    if (invocation.json()) return results.push_back(validation_json(validation));
    print_validation(validation, invocation.has("--verdicts"));
  });
  if (invocation.json()) {
    print_json({{"backend", backend.name()}, {"results", results}});
  } else {
    console::print(tally_line(counts, backend.on_gpu), Style::kBold);
  }
  if (counts[Status::kFail] > 0) return kExitFailure;
  return counts[Status::kPass] == 0 ? kExitUnavailable : kExitSuccess;
}

}  // namespace

CommandSpec validate_command() { return {"validate", validate, {{"--verdicts", ""}, {"--seed", "help.value-number"}}}; }

}  // namespace runner
