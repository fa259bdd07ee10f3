#include "sandbox/sandbox.hpp"

#include <memory>

#include "base/error.hpp"
#include "sandbox/confined_launcher.hpp"
#include "sandbox/machine.hpp"
#include "system/interrupt.hpp"
#include "system/layout.hpp"
#include "system/system.hpp"
#include "text/unicode.hpp"

namespace runner {
namespace {

using namespace sandbox;
constexpr int kLongestReason = 400;

std::string reason_of(const std::exception& error) {
  throw_if_interrupted();
  return printable(join(split(error.what(), "\r\n"), " "), kLongestReason);
}

SandboxRequest with_usual_paths(SandboxRequest request) {
  const fs::path lessons = resolved(data_folder() / "lessons");
  // A checkout's history holds the solutions too, and the cache holds the judges.
  request.secrets.insert(request.secrets.end(), {lessons, lessons.parent_path() / ".git", cache_folder()});
  request.tools.insert(request.tools.end(), {emulator_folder(), private_toolchain_folder() / "tools"});
  for (const fs::path folder : split(variable("LD_LIBRARY_PATH"), ":")) {
    const fs::path name = resolved(folder).filename();
    if (folder.is_absolute() && (name == "lib" || name == "lib64")) request.tools.push_back(folder);
  }
  for (const fs::path tool : split(variable("RUNNER_SANDBOX_TOOLS") + ":" + variable("CUDA_EMULATOR_BLAS"), ":")) {
    if (tool.is_absolute()) request.tools.push_back(tool);
  }
  return request;
}

// Whether a kind works shows only by trying it.
std::optional<Sandbox> try_kind(Confinement kind, const SandboxRequest& request, const fs::path& bwrap,
                                std::string& reason) {
  const auto launcher = std::make_shared<ConfinedLauncher>(kind, request, bwrap);
  const ScratchFolder folder;
  UntrustedJob trial;
  trial.command.arguments = {"/bin/sh", "-c", ": > trial"};
  trial.writable = folder.path();
  try {
    const ProcessResult result = launcher->launch(trial);
    if (!result.succeeded()) throw std::runtime_error("/bin/sh: " + std::to_string(result.code) + " " + result.error);
  } catch (const std::runtime_error& error) {
    reason = reason_of(error);
    return std::nullopt;
  }
  const auto launch = [launcher](const UntrustedJob& job) {
    try {
      return launcher->launch(job);
    } catch (const std::runtime_error& error) {
      throw Error(kExitUnavailable, "sandbox.failed", {{"reason", reason_of(error)}});
    }
  };
  return Sandbox{kind, launch};
}

// Without Landlock, only their modes protect them, and those are for the teacher to change.
void require_closed(const Paths& secrets) {
  std::set<fs::path> exposed;
  for (const fs::path& secret : secrets) {
    const fs::path real = resolved(secret);
    if ((is_file(real) || is_folder(real)) && !closed_part(real)) exposed.insert(real);
  }
  Strings command = {"chmod", "o-rwx"};
  for (const fs::path& path : exposed) {
    if (!lies_in(path, command.back())) command.push_back(path.string());
  }
  if (!exposed.empty()) throw Error(kExitUnavailable, "sandbox.secrets-open", {{"command", shell_line(command)}});
}

}  // namespace

std::string confinement_name(Confinement confinement) {
  constexpr const char* kNames[] = {"none", "user", "user+landlock", "bubblewrap"};
  return kNames[static_cast<size_t>(confinement)];
}

Sandbox open_sandbox(const SandboxRequest& asked) {
  if (!is_executable(warden_program())) {
    throw Error(kExitUnavailable, "sandbox.no-warden", {{"path", warden_program().string()}});
  }
  const SandboxRequest request = with_usual_paths(asked);
  const fs::path own_tools = private_toolchain_folder() / "tools" / "bin";
  std::string bubblewrap_reason = tr("sandbox.reason-not-installed"), user_reason = tr("sandbox.reason-not-root");
  // Ubuntu's rule names one path, so another copy may be refused where the system's is not.
  for (const fs::path& bwrap : find_programs("bwrap", join_search_path({variable("PATH"), own_tools.string()}))) {
    if (auto found = try_kind(Confinement::kBubblewrap, request, fs::absolute(bwrap), bubblewrap_reason)) return *found;
  }
  if (const auto closed = closed_part(plain_temporary_folder()); can_change_user() && closed) {
    user_reason = tr("sandbox.reason-closed-temporary", {{"folder", closed->string()}});
  } else if (can_change_user()) {
    if (has_landlock()) {
      if (auto found = try_kind(Confinement::kUserAndLandlock, request, {}, user_reason)) return *found;
    }
    if (auto found = try_kind(Confinement::kUser, request, {}, user_reason)) {
      require_closed(request.secrets);
      return *found;
    }
  }
  throw Error(kExitUnavailable, "sandbox.unavailable", {{"bubblewrap", bubblewrap_reason}, {"user", user_reason}});
}

}  // namespace runner
