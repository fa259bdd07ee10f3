#include "exercise/judge_program.hpp"

#include <thread>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "compile/nvcc_plan.hpp"
#include "execution/verdict.hpp"
#include "system/system.hpp"

namespace runner::exercise {
namespace {

constexpr double kSeconds = 900;
constexpr int kStartAttempts = 500;
constexpr uint64_t kLargestPlan = 512 * kMebibyte;

fs::path build_judge(const Exercise& exercise, const Toolkit& toolkit) {
  Sources sources(exercise);
  sources.add_harness_headers();
  sources.add(exercise.judge());
  const fs::path compiler = host_compiler(toolkit);
  const Strings flags = {"-std=c++17", "-Wall", "-Wextra", "-Werror=return-type", "-D_GLIBCXX_ASSERTIONS", "-pipe"};
  return cached_build({sources.hash(), compiler.string(), file_stamp(resolved(compiler)), join(flags, " ")},
                      [&](const fs::path& scratch) {
                        fs::path program = scratch / "judge";
                        const fs::path source = sources.copy_into(scratch) / exercise.judge().filename();
                        Command command = nvcc_command(compiler, flags);
                        append(command.arguments, {source.string(), "-o", program.string(), "-lstdc++", "-lm"});
                        compile_trusted(exercise, command, sources, scratch);
                        return program;
                      });
}

// The inputs are a function of the judge's seed that is easy to invert, so that seed must not be the grader's.
int64_t own_seed(const Exercise& exercise, uint64_t seed) {
  return static_cast<int64_t>(std::stoull(hash_list({exercise.id, std::to_string(seed)}).substr(0, 16), nullptr, 16));
}

}  // namespace

void reject_exercise(const Exercise& exercise, const std::string& problem) {
  throw Error(kExitFailure, "exercises.broken", {{"id", exercise.id}, {"problem", std::string(trim(problem))}});
}

fs::path host_compiler(const Toolkit& toolkit) {
  const auto found = find_host_compiler(toolkit, common_flags({}));
  if (!found) throw Error(kExitUnavailable, "toolchain.no-host-compiler");
  return *found;
}

void compile_trusted(const Exercise& exercise, Command command, const Sources& sources, const fs::path& scratch) {
  command.environment["TMPDIR"] = scratch.string();
  ProcessOptions options;
  options.limits.seconds = kSeconds;
  options.merge_error_into_output = true;
  const ProcessResult result = run_process(command, options);
  if (result.succeeded()) return;
  reject_exercise(exercise,
                  tr("exercises.does-not-compile") + "\n" + sources.with_original_paths(result.output, scratch));
}

JudgeProgram::JudgeProgram(const Exercise& exercise, const Toolkit& toolkit, uint64_t seed)
    : exercise_(exercise), seed_(own_seed(exercise, seed)), program_(build_judge(exercise, toolkit)) {}

// In a private file, since other users can read a process's arguments.
ProcessResult JudgeProgram::ask(const std::vector<int64_t>& constants, std::string request) const {
  add_record(request, "seed", "", {seed_});
  for (const int64_t value : constants) add_record(request, "constant", "", {value});
  const ScratchFolder scratch;
  write_file(scratch.path() / "request", request);
  ProcessOptions options;
  options.limits.seconds = kSeconds;
  options.limits.output_bytes = kLargestPlan;
  // A process that another thread was starting while the judge was written holds it open for a moment.
  for (int attempt = 0;; ++attempt) {
    ProcessResult result = run_process({{program_.string(), (scratch.path() / "request").string()}, {}}, options);
    const bool is_busy = result.ending == Ending::kNotStarted && std::errc(result.code) == std::errc::text_file_busy;
    if (!is_busy || attempt == kStartAttempts) return result;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

Plan JudgeProgram::plan(const std::vector<int64_t>& constants) const {
  ProgramRun run;
  run.limits = {kSeconds, kLargestPlan};
  run.process = ask(constants, "");
  if (!run.process.succeeded()) {
    reject_exercise(exercise_, tr("exercises.judge-failed") + "\n" + run.process.error + ending_message(run));
  }
  try {
    return read_plan(run.process.output, exercise_.sort == ExerciseSort::kProgram);
  } catch (const BadPlan& bad) {
    reject_exercise(exercise_, bad.message);
  }
}

std::vector<bool> JudgeProgram::verify(const std::vector<int64_t>& constants, size_t index,
                                       const Strings& results) const {
  std::string request;
  add_record(request, "verify", "", {static_cast<int64_t>(index)});
  for (size_t i = 0; i < results.size(); ++i) add_record(request, "result", "", {static_cast<int64_t>(i)}, results[i]);
  const ProcessResult answer = ask(constants, std::move(request));
  std::vector<bool> holds;
  records::Reader reader(answer.output.data(), answer.succeeded() ? answer.output.size() : 0);
  size_t cases = 0;
  for (records::Record record{}; reader.read(record);) {
    if (record.is("case")) ++cases;
    if (record.is("verify") && cases == index + 1) holds.push_back(record.numbers[0] != 0);
  }
  return holds;
}

}  // namespace runner::exercise
