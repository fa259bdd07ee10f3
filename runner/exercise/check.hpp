#pragma once

#include <nlohmann/json_fwd.hpp>

#include "execution/verdict.hpp"
#include "exercise/exercise.hpp"
#include "exercise/launcher.hpp"

// Checks a learner's answer. The verdict is reached here, outside the processes that run their code.
namespace runner {

struct CheckOptions {
  uint64_t seed = 0;
  // For marks. Without it, the check stops as soon as the verdict is known.
  bool all_cases = false;
  // For each process. It only backs up the limits on instructions and CPU time, which a busy machine does not change.
  double wall_seconds = 300;
  size_t jobs = 0;  // processes at a time; 0 for as many as the check can use
  Launcher launcher = launch_directly;
};

// Each is false unless it was shown to be true.
struct CaseResult {
  std::string label;  // "n = 257"
  bool correct = false;
  bool bug_free = false;
  bool has_budget = false;
  bool within_budget = false;               // true for a case that has none
  std::map<std::string, int64_t> counts{};  // all that were measured, by the names that budgets use
};

struct CheckResult {
  Status status = Status::kFail;  // a skip is never the answer's fault
  // Stable, and empty for a pass: "compile-error", "wrong-output", "bug", "over-budget" and the others that
  // docs/en/writing-exercises.md lists.
  std::string reason;
  std::string detail;  // stable too: the pattern of the wrong elements, the kind of bug, the budget's name
  uint64_t seed = 0;
  bool used_seed = false;         // false if it failed before any case ran
  std::vector<CaseResult> cases;  // the smallest first
  bool ran_on_gpu = false;
  double limit_used = 0;  // the largest share of the limit on instructions that a case took

  // In the language that was current during the check. None of them tells the seed.
  std::string summary;  // one sentence
  Lines explanation;    // the rest; see `verdict_lines`
  std::string log;      // the compiler's warnings and errors

  // "bug:shared-race"
  std::string code() const { return detail.empty() ? reason : reason + ":" + detail; }
};

// Differs from call to call, and is short enough to type.
uint64_t fresh_seed();

// Prints nothing, and may be called from several threads at once. `answer` may be in any encoding that `run` reads.
// Bugs and budgets are always judged on the emulator; on a GPU `backend`, the results are checked there as well.
// Throws Error if the exercise is broken or this machine lacks a tool, and on Ctrl-C.
CheckResult check_answer(const Exercise& exercise, const fs::path& answer, const Backend& backend,
                         const CheckOptions& options);

enum class ShowSeed : uint8_t { kNo, kYes };

// The summary and the explanation, with prose wrapped to `width`.
Lines verdict_lines(const CheckResult& result, int width, ShowSeed show_seed = ShowSeed::kYes);

// One of the "results" of `check --json`.
nlohmann::json verdict_json(const Exercise& exercise, const CheckResult& result);

}  // namespace runner
