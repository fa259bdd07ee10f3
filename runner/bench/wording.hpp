#pragma once

#include "bench/measurements.hpp"

// The words and numbers that the terminal and the chart share.
namespace runner::bench {

// Whether there are words for it, and its numbers are such as a run gives.
bool can_be_shown(const Race& race);
bool can_be_shown(const Remark& remark);

std::string card_line(const Measurements& measurements);
std::string race_title(const Race& race);
std::string remark_text(const Remark& remark);

// A line of a race: each step, and then the peer as it ran beside the last step.
struct Bar {
  std::string name;
  Timing ms;
  double share = 0;   // of the peer's speed
  double length = 0;  // 1 for the longest of the race
  bool is_peer = false;
};
std::vector<Bar> bars_of(const Race& race);

std::string format_measure(double value);  // 0.2381, 53.62 or 4172
std::string format_share(double share);    // 97.5%

}  // namespace runner::bench
