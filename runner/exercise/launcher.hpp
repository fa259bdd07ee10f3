#pragma once

#include "base/files.hpp"
#include "process/process.hpp"

namespace runner {

// A process that reads or runs a learner's code: nvcc, the harness, or their program. Neither its arguments, its
// environment nor these paths hold the seed, a judge, a solution or an expected output.
struct UntrustedJob {
  Command command;
  ProcessOptions options;
  std::vector<fs::path> readable;  // files and folders, beside the system's own
  fs::path writable;               // a private folder, the only place that it has to write
  bool needs_gpu = false;
  int64_t cpu_seconds = 0;  // for all of its processes together, where a sandbox can count that; 0 for no limit
};

// Starts every such process, from several threads at once. A grader supplies a sandbox. It may throw, to give up.
using Launcher = std::function<ProcessResult(const UntrustedJob&)>;

inline ProcessResult launch_directly(const UntrustedJob& job) { return run_process(job.command, job.options); }

}  // namespace runner
