// What every bench.cu does: check() its steps, then race() them against a peer. Each fact is printed as one line of
// JSON, and `runner bench` makes the words, bars and charts. lessons/16-bank-conflicts/bench.cu is a short example.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "../timer.cuh"
#include "card.cuh"
#include "data.cuh"
#include "stopwatch.cuh"

namespace bench {

// Names here and in Problem are printed into JSON as they are, so they hold no quote and no backslash.
struct Step {
  std::string name;
  std::function<void()> run;  // Queues the work in the default stream. May be empty if there is an obstacle.
  Obstacle obstacle = {};     // Such as needs_capability(8, 0).
  float budget_ms = 2000;     // For all its timed runs together, of which there are 5 to 41.
};
using Steps = std::vector<Step>;  // In the lesson's order, the tuned one last.

struct Problem {
  const char* peer;  // copy, cub-sum, cub-scan, cub-histogram, cublas-fp32 or cublas-bf16
  std::size_t size;  // The number of elements, or a square matrix's side.
  Amount amount;
  const char* data = "uniform";  // Or skewed, or equal.
};

// False if the program should stop after checking its small sizes: with --check, and on the emulator.
inline bool timing_wanted(int argc, char** argv) {
  return !on_emulator() && !(argc > 1 && std::strcmp(argv[1], "--check") == 0);
}

// `wanted`, halved until bytes(size) fit in the card's free memory. If even a 64th does not, the program ends.
inline std::size_t fitting_size(std::size_t wanted, const std::function<double(double)>& bytes) {
  for (std::size_t size = wanted; size > 0 && size >= wanted / 64; size /= 2) {
    if (!fits_in_memory(bytes(static_cast<double>(size)))) continue;
    if (size != wanted) std::printf("{\"type\": \"reduced\", \"wanted\": %zu, \"size\": %zu}\n", wanted, size);
    return size;
  }
  std::printf("{\"type\": \"no-memory\", \"wanted\": %zu}\n", wanted);
  std::exit(77);
}

// Runs each step into `out`, an output_buffer() that is poisoned first, and ends the program if one is wrong.
// `shape` says which case this is, such as "63 x 65".
template <typename T>
void check(const std::string& shape, const Steps& steps, DeviceBuffer<T>& out, const DeviceBuffer<T>& expected,
           Tolerance tolerance = {}) {
  for (const Step& step : steps) {
    if (!step.obstacle.reason.empty()) continue;
    out.poison();
    step.run();
    CUDA_CHECK(cudaGetLastError());
    const unsigned wrong = count_wrong(out, expected, tolerance);
    std::printf("{\"type\": \"check\", \"kernel\": \"%s\", \"shape\": \"%s\", \"wrong\": %u}\n", step.name.c_str(),
                shape.c_str(), wrong);
    if (wrong > 0) std::exit(EXIT_FAILURE);
  }
}

inline void print_quartiles(const char* key, std::vector<float> times) {
  std::sort(times.begin(), times.end());
  const std::size_t count = times.size();
  std::printf(", \"%s\": [%.6g, %.6g, %.6g]", key, times[count / 4], times[count / 2], times[count * 3 / 4]);
}

// Step and peer take turns, so that they meet the same clocks and temperature. A slow step gets fewer rounds.
inline void time_in_turns(Stopwatch& stopwatch, const Step& step, const std::function<void()>& peer) {
  stopwatch.milliseconds(step.run);  // The first run also loads the kernel.
  const float once = std::max(stopwatch.milliseconds(step.run), 1.0F);
  const int rounds = std::clamp(static_cast<int>(step.budget_ms / once), 5, 41) | 1;
  const int warm_ups = std::max(rounds / 8, 1);
  std::vector<float> times, peer_times;
  for (int round = -warm_ups; round < rounds; ++round) {
    const float time = stopwatch.milliseconds(step.run);
    const float peer_time = stopwatch.milliseconds(peer);
    if (round < 0) continue;
    times.push_back(time);
    peer_times.push_back(peer_time);
  }
  std::printf("{\"type\": \"time\", \"kernel\": \"%s\", \"rounds\": %d", step.name.c_str(), rounds);
  print_quartiles("ms", times);
  print_quartiles("peer_ms", peer_times);
  std::printf("}\n");
}

// Times each step beside the peer. The runner refuses the time of a step that has not been through check().
inline void race(const Problem& problem, const Steps& steps, const std::function<void()>& peer) {
  std::printf(
      "{\"type\": \"race\", \"peer\": \"%s\", \"size\": %zu, \"data\": \"%s\", \"unit\": \"%s\", \"amount\": %.9g, "
      "\"limit\": %.6g}\n",
      problem.peer, problem.size, problem.data, problem.amount.unit, problem.amount.value, problem.amount.limit);
  Stopwatch stopwatch;
  for (const Step& step : steps) {
    if (step.obstacle.reason.empty()) {
      time_in_turns(stopwatch, step, peer);
    } else {
      std::printf("{\"type\": \"skip\", \"kernel\": \"%s\", \"reason\": \"%s\", \"needs\": \"%s\"}\n",
                  step.name.c_str(), step.obstacle.reason.c_str(), step.obstacle.needs.c_str());
    }
  }
}

}  // namespace bench
