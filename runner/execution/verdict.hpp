#pragma once

#include "course/expected_output.hpp"
#include "execution/program_run.hpp"

namespace runner {

enum class Status : uint8_t { kPass, kFail, kSkip };
const char* status_name(Status status);
Span status_label(Status status);
// "3 of 4 passed on the GPU ..."
std::string tally_line(std::map<Status, size_t> counts, bool on_gpu);

struct Verdict {
  Status status = Status::kFail;
  std::string message;
};

// A pass needs exit status 0 and no fault in the emulator. `lesson_output` is null for a user's own program; a lesson
// must also print what is expected of it, and may ask to be skipped.
Verdict judge(const ProgramRun& run, const ExpectedOutput* lesson_output);

std::string ending_message(const ProgramRun& run);
// The first few faults, and how the program ended if that is news.
Lines fault_lines(const ProgramRun& run, int width);

// The program's own status, as a shell would give it.
int exit_status(const ProgramRun& run);

}  // namespace runner
