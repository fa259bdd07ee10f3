// Times the scans beside CUB's DeviceScan. `runner bench 19` builds and runs this.

#include <cmath>

#include "../../common/bench/cub_peers.cuh"
#include "../../common/bench/harness.cuh"
#include "steps.cuh"

// Small odd numbers must scan exactly. The timed data has fractions, which round differently in each step.
void run(CubPeers& cub, int count, bool timed) {
  const auto in = timed ? bench::random_buffer<float>(count) : bench::random_buffer<float>(count, bench::SmallOdd{});
  auto out = bench::output_buffer<float>(count);
  DeviceBuffer<float> expected(count);
  DeviceBuffer<char> scratch(scratch_bytes(count));
  const auto peer = [&] { cub.inclusive_scan(in.data(), expected.data(), count); };
  bench::Steps steps;
  for (const Scan step : kSteps) {
    steps.push_back({step.name, [&, step] { step.launch(in.data(), out.data(), count, scratch.data()); }});
  }
  peer();
  bench::check(std::to_string(count), steps, out, expected, {timed ? 1e-4 * std::sqrt(count) : 0});
  if (timed) bench::race({"cub-scan", in.size(), bench::bytes_moved(2.0 * in.bytes())}, steps, peer);
}

int main(int argc, char** argv) {
  CubPeers cub;
  for (const int count : {1, 1002, 6147}) run(cub, count, false);
  if (!bench::timing_wanted(argc, argv)) return EXIT_SUCCESS;
  const int count = static_cast<int>(bench::fitting_size(1 << 28, [](double n) { return 4 * n * sizeof(float); }));
  run(cub, count / 5 + 2, false);
  run(cub, count, false);
  run(cub, count, true);
  return EXIT_SUCCESS;
}
