// `runner grade` with a check that compiles nothing. An answer states its own result, as in verdict("CBE CB -"): a word
// for each case, with C if it is correct, B if it is free of bugs, E if it meets a budget and e if it misses one.
// Each check adds the answer's first line to $STAND_IN_LOG. verdict("hold") waits until $STAND_IN_LOG.go exists.
#include <chrono>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "base/hash.hpp"
#include "cli/application.hpp"
#include "grading/intake/archive.hpp"
#include "grading/reports/reports.hpp"
#include "system/interrupt.hpp"

namespace runner {
namespace {

grading::Record pretend_to_check(const fs::path& answer, uint64_t seed, double wall_seconds) {
  const std::string source = read_file(answer).value_or(""), log = variable("STAND_IN_LOG");
  std::ofstream(log, std::ios::app) << source.substr(0, source.find('\n')) + "\n";
  const std::string opening = "verdict(\"";
  const size_t start = contains(source, opening) ? source.find(opening) + opening.size() : source.size();
  const std::string verdict = source.substr(start, source.find('"', start) - start);
  if (verdict == "throw" && !is_file(log + ".go")) throw std::runtime_error("out of inodes");
  while (verdict == "hold" && !is_file(log + ".go")) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  grading::Record record;
  record.timed_out_after = verdict == "sleep" ? wall_seconds : 0;
  CheckResult& result = record.result;
  for (const std::string& word : split(verdict, " ")) {
    const bool misses_budget = contains(word, "e");
    result.cases.push_back(
        {"case", contains(word, "C"), contains(word, "B"), misses_budget || contains(word, "E"), !misses_budget});
    if (!contains(word, "C")) result.reason = "wrong-output";
    if (result.reason.empty() && !contains(word, "B")) result.reason = "bug";
    if (result.reason.empty() && misses_budget) result.reason = "over-budget";
  }
  if (result.cases.empty()) result.reason = "compile-error";
  result.status = verdict == "skip" ? Status::kSkip : result.reason.empty() ? Status::kPass : Status::kFail;
  result.seed = seed;
  result.used_seed = true;
  result.summary = answer.string() + " printed " + source.substr(0, source.find('\n'));
  return record;
}

int grade_with_stand_in(const Invocation& invocation) {
  const grading::Request request = grading::read_request(invocation, load_exercises());
  const grading::Checker checker{"cpu", "13.0", [](const Exercise& exercise) { return hash_file(exercise.judge()); },
                                 [&](const Exercise&, const fs::path& answer, uint64_t seed) {
                                   return pretend_to_check(answer, seed, request.wall_seconds);
                                 }};
  return grading::print_outcome(request, grading::grade_class(request, checker), invocation.json());
}

}  // namespace
}  // namespace runner

int main(int argc, char** argv) {
  const runner::Strings arguments(argv + 1, argv + argc);
  if (!arguments.empty() && arguments.front() == runner::grading::kReadArchiveArgument) {
    return runner::grading::serve_archive_reading(arguments);
  }
  return runner::run_application(arguments,
                                 {{"grade", runner::grade_with_stand_in, runner::grading::request_options()}});
}
