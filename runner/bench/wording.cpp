#include "bench/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "text/messages.hpp"

namespace runner::bench {
namespace {

bool is_timing(const Timing& ms) {
  constexpr double kShortest = 1e-6;
  constexpr double kLongest = 1e9;
  return kShortest <= ms.lower_quartile && ms.lower_quartile <= ms.median && ms.median <= ms.upper_quartile &&
         ms.upper_quartile <= kLongest;
}

std::string format_size(uint64_t size) {
  constexpr uint64_t kLargestInDigits = 65536;
  if (size <= kLargestInDigits || !std::has_single_bit(size)) return std::to_string(size);
  return "2^" + std::to_string(std::countr_zero(size));
}

}  // namespace

bool can_be_shown(const Race& race) {
  const auto is_timed = [](const StepTime& step) { return is_timing(step.ms) && is_timing(step.peer_ms); };
  return has_message("bench.job-" + race.peer) && has_message("bench.data-" + race.data) &&
         (race.unit == "GB/s" || race.unit == "TFLOP/s") && race.amount > 0 && race.limit >= 0 &&
         std::ranges::all_of(race.steps, is_timed);
}

bool can_be_shown(const Remark& remark) { return has_message("bench.remark-" + remark.reason); }

std::string card_line(const Measurements& measurements) {
  return tr("bench.card", {{"device", measurements.device}, {"toolkit", measurements.toolkit}});
}

std::string race_title(const Race& race) {
  return tr("bench.data-" + race.data, {{"job", tr("bench.job-" + race.peer, {{"size", format_size(race.size)}})}});
}

std::string remark_text(const Remark& remark) {
  return tr("bench.remark-" + remark.reason, {{"kernel", remark.kernel}, {"needs", remark.needs}});
}

std::vector<Bar> bars_of(const Race& race) {
  std::vector<Bar> bars;
  double best = 1;
  for (const StepTime& step : race.steps) {
    bars.push_back({step.kernel, step.ms, step.share_of_peer()});
    best = std::max(best, step.share_of_peer());
  }
  const std::string library = race.peer.starts_with("cublas") ? "cuBLAS" : "CUB";
  bars.push_back({race.peer == "copy" ? tr("bench.copy") : library, race.steps.back().peer_ms, 1, 0, true});
  for (Bar& bar : bars) bar.length = bar.share / best;
  return bars;
}

std::string format_measure(double value) {
  return fmt::format("{:.{}f}", value, value < 1 ? 4 : value < 10 ? 3 : value < 100 ? 2 : value < 1000 ? 1 : 0);
}

std::string format_share(double share) { return fmt::format("{:.{}f}%", 100 * share, share < 0.001 ? 2 : 1); }

}  // namespace runner::bench
