#pragma once

#include "diagnosis/diagnosis.hpp"
#include "execution/verdict.hpp"
#include "workflow/targets.hpp"

namespace runner {

// Follows --on, and says on stderr which backend it is and why. `automatic` is what `auto` means.
Backend select_backend(const Invocation& invocation, BackendChoice automatic = BackendChoice::kAuto);

// --output-limit and --memory-limit, followed by `others`.
OptionSpecs with_limit_options(const OptionSpecs& others);
Limits select_limits(const Invocation& invocation);
// The same, with time for a PyTorch script to compile its operator.
Limits select_limits(const Invocation& invocation, const Target& target);

enum class ShowCommands : uint8_t { kWhenFailed, kWhenCompiled, kAlways };

// Shows progress, the commands, the compiler's messages and what explains a failure, on stderr. The results are in the
// targets' order. A lesson that needs what this machine lacks gets a `skip_reason`, and is not built.
std::vector<BuildResult> build_targets(const std::vector<Target>& targets, const Backend& backend, ShowCommands show);

// From the compiler's messages if the build failed, else from the program's output.
std::vector<Diagnosis> diagnose_failure(const BuildResult& build, const ProcessResult& process);

std::string build_failure_message(const Target& target, const BuildResult& result);
// For a build that gave no program: a skip or a failure.
Verdict unbuilt_verdict(const Target& target, const BuildResult& result);

void announce_skip(const Target& target, const std::string& reason);

}  // namespace runner
