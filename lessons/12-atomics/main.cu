// Counts how often each value of a byte occurs, in four ways, and finds a maximum with compare-and-swap.
// Build: nvcc -std=c++17 main.cu -o atomics

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "largest.cuh"
#include "steps.cuh"

// [reference]
std::vector<unsigned> count_on_cpu(const std::vector<std::uint8_t>& bytes) {
  std::vector<unsigned> bins(kBins, 0);
  for (const std::uint8_t byte : bytes) bins[byte] += 1;
  return bins;
}
// [/reference]

bool check_histograms(int count, int lowest, int highest) {
  std::vector<std::uint8_t> bytes;
  for (const int value : random_ints(count, lowest, highest, 12)) bytes.push_back(static_cast<std::uint8_t>(value));
  const DeviceBuffer<std::uint8_t> in(bytes);
  DeviceBuffer<unsigned> bins(kBins);
  bool ok = true;
  for (const Counter& step : kSteps) {
    bins.poison();
    histogram(step.kernel, in.data(), count, bins.data());
    const std::string label = step.name + (", n = " + std::to_string(count));
    ok &= check_equal(label.c_str(), bins.to_host(), count_on_cpu(bytes));
  }
  return ok;
}

bool check_largest() {
  std::vector<float> values = random_floats(1009, 12);
  for (float& value : values) value -= 2;  // All negative, where comparing the bits as integers goes wrong.
  const DeviceBuffer<float> in(values);
  DeviceBuffer<float> largest(std::vector<float>{-INFINITY});
  find_largest<<<4, 256>>>(in.data(), 1009, largest.data());
  CUDA_CHECK(cudaGetLastError());
  return check_equal("largest", largest.to_host(), {*std::max_element(values.begin(), values.end())});
}

int main(int argc, char**) {
  bool ok = check_histograms(65536, 0, 255);
  if (argc == 1) {  // Any argument, such as `once`, leaves these out, which keeps a profile short.
    ok &= check_histograms(1, 0, 255);
    ok &= check_histograms(1025, 7, 7);  // Every thread wants the same bin.
    ok &= check_histograms(100003, 0, 255);
    ok &= check_largest();
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
