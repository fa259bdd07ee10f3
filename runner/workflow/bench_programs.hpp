#pragma once

#include "execution/backend.hpp"
#include "workflow/targets.hpp"

namespace runner {

// The bench programs of the lessons named, or of all that have one. Throws Error if a name has none.
std::vector<Target> select_bench_targets(const Invocation& invocation);

// As build_targets. CUB is compiled once, by itself, so that editing a step does not mean waiting for it again.
std::vector<BuildResult> build_bench_targets(std::vector<Target> targets, const Backend& backend);

}  // namespace runner
