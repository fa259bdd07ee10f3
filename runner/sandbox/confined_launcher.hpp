#pragma once

#include <mutex>

#include "sandbox/sandbox.hpp"
#include "sandbox/tool_copies.hpp"

namespace runner::sandbox {

fs::path warden_program();

// Runs jobs under the warden, in one kind of confinement.
class ConfinedLauncher {
 public:
  // `bwrap` is needed for that kind only.
  ConfinedLauncher(Confinement confinement, SandboxRequest request, fs::path bwrap);

  // If the job is not to blame for how it ended, throws std::runtime_error with the bare reason.
  ProcessResult launch(const UntrustedJob& job);

 private:
  const View& view_for(const UntrustedJob& job);
  Strings orders_for(const UntrustedJob& job, const View& view, uint32_t user) const;
  Command command_for(const UntrustedJob& job, const View& view, uint32_t user, const fs::path& report) const;

  const Confinement confinement_;
  const SandboxRequest request_;
  const fs::path bwrap_;
  const bool changes_user_;
  std::mutex mutex_;  // for the two below
  std::map<Paths, View> views_;
  ToolCopies copies_;
};

}  // namespace runner::sandbox
