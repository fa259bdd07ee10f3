#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "diagnosis/presentation.hpp"
#include "execution/verdict.hpp"
#include "report/json_output.hpp"
#include "terminal/console.hpp"
#include "text/unicode.hpp"
#include "workflow/answers.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

constexpr size_t kOutputLinesShown = 10;

struct Outcome {
  Verdict verdict;
  ProcessResult process;
};

Outcome check_target(const Target& target, const BuildResult& build, const Backend& backend, const Limits& limits) {
  if (!build.succeeded) return {unbuilt_verdict(target, build), {}};
  console::show_progress(tr("check.progress", {{"name", target.label()}}));
  const ScratchFolder scratch;  // for any file that a lesson writes
  ProcessOptions options;
  options.limits = limits;
  if (target.lesson) options.folder = scratch.path().string();
  ProgramRun run = run_program(build, backend, {}, options);
  console::clear_progress();
  Verdict verdict = judge(run, target.expected_output());
  return {std::move(verdict), std::move(run.process)};
}

void print_outcome(const Target& target, const Outcome& outcome) {
  const Span label = status_label(outcome.verdict.status);
  const std::string indent = repeat(" ", display_width(label.text) + 2);
  Lines lines = {{label, {"  " + target.id + (target.lesson ? "  " + target.lesson->title.text() : "")}}};
  if (outcome.verdict.status != Status::kPass) {
    for (const std::string& line : split(outcome.verdict.message, "\n")) lines.push_back({{indent + line}});
  }
  if (outcome.verdict.status == Status::kFail) {
    for (const std::string* stream : {&outcome.process.output, &outcome.process.error}) {
      const auto printed = split_lines(*stream);
      for (size_t i = printed.size() - std::min(printed.size(), kOutputLinesShown); i < printed.size(); ++i) {
        lines.push_back({{indent + "> " + printable(printed[i]), Style::kDim}});
      }
    }
  }
  console::print(lines);
}

void print_answer(const Answer& answer, const CheckResult& result, bool in_full) {
  const Span label = status_label(result.status);
  Lines lines = {{label, {"  " + answer.exercise.id + "  " + answer.exercise.title.text()}}};
  if (in_full) {
    for (StyledText& line : verdict_lines(result, console::width(Stream::kOutput))) lines.push_back(std::move(line));
    lines.emplace_back();
  } else if (result.status != Status::kPass) {
    lines.push_back({{repeat(" ", display_width(label.text) + 2) + result.summary}});
  }
  console::print(lines);
}

int check(const Invocation& whole) {
  Invocation invocation = whole;
  const std::vector<Answer> answers = take_answers(invocation);
  const bool only_answers = !answers.empty() && invocation.operands.empty() && !invocation.has("--all");
  const std::vector<Target> targets = only_answers ? std::vector<Target>() : select_targets(invocation);
  const CheckOptions check_options = select_check_options(invocation);
  select_limits(invocation);  // Refuses a bad limit before anything is built.
  const Backend backend = select_backend(invocation);
  require_runnable(backend);
  const std::vector<BuildResult> builds = build_targets(targets, backend, ShowCommands::kWhenFailed);

  std::map<Status, size_t> counts;
  nlohmann::json results = nlohmann::json::array();
  for (size_t i = 0; i < targets.size(); ++i) {
    const Outcome outcome = check_target(targets[i], builds[i], backend, select_limits(invocation, targets[i]));
    ++counts[outcome.verdict.status];
    std::vector<Diagnosis> diagnoses;
    if (outcome.verdict.status == Status::kFail) diagnoses = diagnose_failure(builds[i], outcome.process);
    if (!invocation.json()) {
      print_outcome(targets[i], outcome);
      if (builds[i].succeeded) print_diagnoses(Stream::kOutput, diagnoses);
      continue;
    }
    results.push_back({{"id", targets[i].id},
                       {"status", status_name(outcome.verdict.status)},
                       {"message", outcome.verdict.message},
                       {"stdout", outcome.process.output},
                       {"stderr", outcome.process.error},
                       {"log", builds[i].log},
                       {"matches", diagnoses_json(diagnoses)}});
  }
  for (const Answer& answer : answers) {
    console::show_progress(tr("check.progress", {{"name", answer.exercise.label()}}));
    const CheckResult result = check_and_record(answer, backend, check_options);
    console::clear_progress();
    ++counts[result.status];
    results.push_back(verdict_json(answer.exercise, result));
    if (!invocation.json()) print_answer(answer, result, !invocation.has("--exercises"));
  }
  if (invocation.json()) {
    print_json({{"backend", backend.name()}, {"results", results}});
  } else {
    console::print(tally_line(counts, backend.on_gpu), Style::kBold);
  }
  // Someone who checks the lessons to test their installation must not take the emulator's pass for the GPU's.
  const bool gpu_untested = backend.gpu_unusable && !targets.empty() && targets.front().lesson;
  if (gpu_untested) console::note(tr("check.gpu-untested"), Style::kWarning);
  if (counts[Status::kFail] > 0) return kExitFailure;
  return gpu_untested || counts[Status::kPass] == 0 ? kExitUnavailable : kExitSuccess;
}

}  // namespace

CommandSpec check_command() {
  return {
      "check", check,
      with_build_options(with_limit_options(
          {{"--all", ""}, {"--exercises", ""}, {"--answer", "help.value-answer"}, {"--seed", "help.value-number"}}))};
}

}  // namespace runner
