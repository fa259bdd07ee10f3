#pragma once

#include "exercise/launcher.hpp"

// Confines the processes that meet a student's code. docs/en/sandbox.md says what each kind guarantees.
namespace runner {

enum class Confinement : uint8_t { kNone, kUser, kUserAndLandlock, kBubblewrap };

// Stable: "none", "user", "user+landlock" or "bubblewrap".
std::string confinement_name(Confinement confinement);

// For all the processes of a job together, beside the limits that the job itself names.
struct SandboxLimits {
  uint64_t disk_bytes = 512 * kMebibyte;
  uint64_t files = 1000;
  uint64_t tasks = 64;  // processes and threads
};

struct SandboxRequest {
  std::vector<fs::path> secrets;  // hidden even where they lie among the tools
  std::vector<fs::path> tools{};  // readable by every job
  SandboxLimits limits{};
};

struct Sandbox {
  Confinement confinement = Confinement::kNone;
  // Throws Error when the sandbox or the machine fails, so that this cannot be taken for the job's own failure.
  Launcher launcher = launch_directly;
};

// The strongest kind that works here. If none does, throws Error that says how to get one.
Sandbox open_sandbox(const SandboxRequest& request);

}  // namespace runner
