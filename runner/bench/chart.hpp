#pragma once

#include "base/files.hpp"
#include "bench/measurements.hpp"

namespace runner::bench {

// Throws Error before any time is spent, if the chart could not be written there or would replace another kind of file.
void check_chart_path(const fs::path& path);
// One SVG picture, with a group of bars for each race.
void write_chart(const Measurements& measurements, const fs::path& path);

}  // namespace runner::bench
