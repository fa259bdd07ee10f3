#pragma once

#include "bench/measurements.hpp"
#include "terminal/styled_text.hpp"

namespace runner::bench {

// The lesson's races as tables with bars, and whatever was skipped, reduced or wrong.
Lines lesson_report(const Measurements& measurements, const LessonOutcome& lesson, int width);
// The card, and what the columns mean.
Lines legend(const Measurements& measurements, int width);

}  // namespace runner::bench
