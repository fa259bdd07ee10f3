#include "grading/checker.hpp"

#include "base/hash.hpp"
#include "exercise/judge_program.hpp"
#include "exercise/sources.hpp"
#include "system/layout.hpp"

namespace runner::grading {
namespace {

// A program that hangs does so in every case, and must not hold up the class each time.
constexpr double kShareOfTimeAfterAHang = 0.1;

// Not the solution, the wrong answers or the texts: to correct a hint is no reason to mark again.
std::string exercise_identity(const Exercise& exercise) {
  Strings parts = {exercise::Sources(exercise).hash(), exercise.file_name(), sort_name(exercise.sort),
                   exercise.rdc ? "rdc" : "", join(exercise.libraries, " ")};
  for (const fs::path& file : list_folder(exercise.folder)) {
    if (file.extension() != ".toml" && file != exercise.solution()) parts.push_back(hash_file(file));
  }
  return hash_list(parts);
}

std::string tools_identity(const Backend& backend) {
  Strings parts = {runner_version(), backend.toolkit.identity, file_stamp(exercise::host_compiler(backend.toolkit)),
                   std::to_string(backend.gpu_architecture)};
  for (const fs::path& file : list_folder(emulator_folder())) parts.push_back(hash_file(file));
  return hash_list(parts);
}

}  // namespace

Checker real_checker(const Backend& backend, const Launcher& launcher, double wall_seconds) {
  const auto identity = [tools = tools_identity(backend)](const Exercise& exercise) {
    return hash_list({tools, exercise_identity(exercise)});
  };
  const auto check = [=](const Exercise& exercise, const fs::path& answer, uint64_t seed) {
    Record record;
    const Launcher watching = [&](UntrustedJob job) {
      if (record.timed_out_after > 0) job.options.limits.seconds *= kShareOfTimeAfterAHang;
      ProcessResult result = launcher(job);
      if (result.ending == Ending::kTimeLimit) record.timed_out_after = wall_seconds;
      return result;
    };
    record.result = check_answer(exercise, answer, backend, {seed, true, wall_seconds, 1, watching});
    return record;
  };
  return {backend.name(), backend.toolkit.version(), identity, check};
}

}  // namespace runner::grading
