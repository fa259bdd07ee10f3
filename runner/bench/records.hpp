#pragma once

#include "bench/measurements.hpp"
#include "execution/verdict.hpp"

namespace runner::bench {

// Adds what a lesson's bench program printed through common/bench/harness.cuh. A lesson that failed adds no times.
Verdict add_records(Measurements& measurements, const std::string& lesson, const ProgramRun& run);

}  // namespace runner::bench
