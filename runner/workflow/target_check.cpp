#include "workflow/target_check.hpp"

#include <algorithm>

#include "terminal/console.hpp"
#include "text/unicode.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

constexpr size_t kOutputLinesShown = 10;

}  // namespace

TargetOutcome check_target(const Target& target, const BuildResult& build, const Backend& backend,
                           const Limits& limits) {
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

void print_target_outcome(const Target& target, const TargetOutcome& outcome) {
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

}  // namespace runner
