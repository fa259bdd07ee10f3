#include <algorithm>

#include "base/error.hpp"
#include "bench/chart.hpp"
#include "bench/document.hpp"
#include "bench/records.hpp"
#include "bench/terminal_report.hpp"
#include "commands/commands.hpp"
#include "diagnosis/presentation.hpp"
#include "gpu/probe.hpp"
#include "system/layout.hpp"
#include "terminal/console.hpp"
#include "text/unicode.hpp"
#include "workflow/bench_programs.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

using bench::Measurements;
constexpr double kDefaultSeconds = 600;  // the first steps are slow on purpose, and slower still on a laptop

void show(const Invocation& invocation, const Measurements& measurements, const bench::LessonOutcome& lesson) {
  if (!invocation.json()) console::print(bench::lesson_report(measurements, lesson, console::width(Stream::kOutput)));
}

// Returns its name.
std::string require_gpu(const Invocation& invocation, const std::string& lesson) {
  const GpuProbe probe = invocation.value("--on") == "cpu" ? GpuProbe() : probe_gpu();
  if (!probe.devices.empty()) return probe.devices.front().name;
  if (!probe.explanation.empty()) console::note(probe.explanation);
  throw Error(kExitUnavailable, "bench.needs-gpu",
              {{"id", lesson}, {"file", shell_line({display_path(resolved(data_folder() / "docs/bench.json"))})}});
}

Verdict time_lesson(Measurements& measurements, const Target& target, const BuildResult& build, const Backend& backend,
                    const ProcessOptions& options) {
  if (!build.succeeded) return unbuilt_verdict(target, build);
  console::show_progress(tr("bench.progress", {{"name", target.label()}}));
  const ProgramRun run = run_program(build, backend, {}, options);
  console::clear_progress();
  console::write(Stream::kError, run.process.error);
  Verdict verdict = bench::add_records(measurements, target.id, run);
  if (verdict.status == Status::kFail) print_diagnoses(Stream::kError, diagnose_failure(build, run.process));
  return verdict;
}

Measurements measure(const Invocation& invocation, const std::vector<Target>& targets) {
  ProcessOptions options;
  options.limits = select_limits(invocation);
  if (!invocation.has("--timeout")) options.limits.seconds = kDefaultSeconds;
  Measurements measurements;
  measurements.device = printable(require_gpu(invocation, targets.front().id));
  const Backend backend = select_backend(invocation, BackendChoice::kGpu);
  measurements.toolkit = backend.toolkit.version();

  const std::vector<BuildResult> builds = build_bench_targets(targets, backend);
  for (size_t i = 0; i < targets.size(); ++i) {
    const Verdict verdict = time_lesson(measurements, targets[i], builds[i], backend, options);
    measurements.lessons.push_back({targets[i].id, status_name(verdict.status), verdict.message});
    show(invocation, measurements, measurements.lessons.back());
  }
  return measurements;
}

Measurements recall(const Invocation& invocation, const std::string& file, const std::vector<Target>& targets) {
  Measurements saved = bench::read_document(file);
  if (!invocation.operands.empty()) {
    for (const Target& target : targets) {
      if (std::ranges::count(saved.lessons, target.id, &bench::LessonOutcome::id) > 0) continue;
      throw Error(kExitUsage, "bench.not-in-file", {{"id", target.id}, {"file", printable(file)}});
    }
    const auto unasked = [&targets](const std::string& id) {
      return std::ranges::count(targets, id, &Target::id) == 0;
    };
    std::erase_if(saved.lessons, [&](const bench::LessonOutcome& lesson) { return unasked(lesson.id); });
    std::erase_if(saved.races, [&](const bench::Race& race) { return unasked(race.lesson); });
    std::erase_if(saved.remarks, [&](const bench::Remark& remark) { return unasked(remark.lesson); });
  }
  for (const bench::LessonOutcome& lesson : saved.lessons) show(invocation, saved, lesson);
  return saved;
}

int run_bench(const Invocation& invocation) {
  const std::optional<std::string> chart = invocation.value("--svg");
  if (chart) bench::check_chart_path(*chart);
  const std::vector<Target> targets = select_bench_targets(invocation);
  const std::optional<std::string> file = invocation.value("--from");
  const Measurements measurements = file ? recall(invocation, *file, targets) : measure(invocation, targets);

  if (chart && !measurements.races.empty()) {
    bench::write_chart(measurements, *chart);
    console::note(tr("profile.page-written", {{"file", printable(*chart)}}), Style::kDim);
  }
  invocation.json() ? bench::print_document(measurements)
                    : console::print(bench::legend(measurements, console::width(Stream::kOutput)));
  if (std::ranges::count(measurements.lessons, "fail", &bench::LessonOutcome::status) > 0) return kExitFailure;
  return measurements.races.empty() ? kExitUnavailable : kExitSuccess;
}

}  // namespace

CommandSpec bench_command() {
  return {"bench", run_bench,
          with_build_options({{"--all", ""}, {"--svg", "help.value-chart"}, {"--from", "help.value-saved-run"}})};
}

}  // namespace runner
