#pragma once

#include "execution/verdict.hpp"
#include "workflow/targets.hpp"

// The part of `check` that is about lessons and programs. `validate` shares it.
namespace runner {

struct TargetOutcome {
  Verdict verdict;
  ProcessResult process;
};

TargetOutcome check_target(const Target& target, const BuildResult& build, const Backend& backend,
                           const Limits& limits);
void print_target_outcome(const Target& target, const TargetOutcome& outcome);

}  // namespace runner
