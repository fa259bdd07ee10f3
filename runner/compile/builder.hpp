#pragma once

#include <functional>

#include "compile/request.hpp"
#include "toolchain/toolkit.hpp"

namespace runner {

// Called from several threads at once, with the request's index.
struct BuildEvents {
  std::function<void(size_t)> started;  // only for what is not in the cache
  std::function<void(size_t, const BuildResult&)> finished;
};

// How many compiles this machine takes at a time, or RUNNER_JOBS.
size_t job_count();

// Builds in parallel whatever the cache lacks. A compiler error is a result, not an exception.
std::vector<BuildResult> build_programs(const std::vector<BuildRequest>& requests, const Toolkit& toolkit,
                                        const BuildEvents& events);

}  // namespace runner
