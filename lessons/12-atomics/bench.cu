// Times the histograms beside CUB's DeviceHistogram. `runner bench 12` builds and runs this.

#include "../../common/bench/cub_peers.cuh"
#include "../../common/bench/harness.cuh"
#include "steps.cuh"

// Power 1 is uniform. Power 8 makes half of the bytes zero, and the others the rarer the larger they are. Power 0 makes
// them all 255.
struct Bytes {
  float power;
  __device__ unsigned operator()(float uniform) const { return min(255u, unsigned(kBins * powf(uniform, power))); }
};

// Without a name for the data, it only checks.
void run(CubPeers& cub, int count, Bytes shape, const char* data = nullptr) {
  const auto in = bench::random_buffer<std::uint8_t>(count, shape);
  auto bins = bench::output_buffer<unsigned>(kBins);
  DeviceBuffer<unsigned> expected(kBins);
  const auto peer = [&] { cub.histogram(in.data(), expected.data(), count); };
  bench::Steps steps;
  for (const Counter step : kSteps) {
    steps.push_back({step.name, [&, step] { histogram(step.kernel, in.data(), count, bins.data()); }});
  }
  peer();
  bench::check(std::to_string(count), steps, bins, expected);
  if (data != nullptr) bench::race({"cub-histogram", in.size(), bench::bytes_moved(count), data}, steps, peer);
}

int main(int argc, char** argv) {
  CubPeers cub;
  for (const int count : {1, 31, 65537}) run(cub, count, Bytes{1});
  if (!bench::timing_wanted(argc, argv)) return EXIT_SUCCESS;
  const int count = static_cast<int>(bench::fitting_size(1 << 28, [](double n) { return n; }));
  run(cub, count / 5 + 2, Bytes{1});
  run(cub, count, Bytes{1}, "uniform");
  run(cub, count, Bytes{8}, "skewed");
  run(cub, count, Bytes{0}, "equal");
  return EXIT_SUCCESS;
}
