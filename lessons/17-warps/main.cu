// Lesson 17: 32 threads run as one warp. What that costs at a branch, and what it makes possible.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o warps

#include <algorithm>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"
#include "kernels.cuh"

constexpr int kBlock = 128;
constexpr int kLargestValue = 999;

int divide_up(int count, int size) { return (count + size - 1) / size; }

bool try_scramble(const char* label, const std::vector<int>& values, bool timed) {
  const int n = static_cast<int>(values.size());
  std::vector<unsigned> answers(kLargestValue + 1);  // The CPU scrambles each possible value only once.
  for (int v = 0; v <= kLargestValue; ++v) answers[v] = v % 2 != 0 ? scramble_odd(v) : scramble_even(v);
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = answers[values[i]];

  const DeviceBuffer<int> in(values);
  DeviceBuffer<unsigned> out(n);
  out.poison();
  const auto launch = [&] { scramble<<<divide_up(n, kBlock), kBlock>>>(in.data(), out.data(), n); };
  launch();
  CUDA_CHECK(cudaGetLastError());
  if (!check_equal(label, out.to_host(), expected)) return false;
  if (timed) print_time(label, /*bytes=*/0, launch);
  return true;
}

bool try_shuffle_and_vote(const std::vector<int>& values) {
  const int n = static_cast<int>(values.size());
  const int warps = divide_up(n, kWarp);
  std::vector<int> expected_sums(warps, 0);
  std::vector<int> expected_counts(warps, 0);
  for (int i = 0; i < n; ++i) {
    expected_sums[i / kWarp] += values[i];
    expected_counts[i / kWarp] += values[i] % 2;
  }

  const DeviceBuffer<int> in(values);
  DeviceBuffer<int> sums(warps);
  DeviceBuffer<int> counts(warps);
  sums.poison();
  counts.poison();
  sum_each_32<<<divide_up(n, kBlock), kBlock>>>(in.data(), sums.data(), n);
  count_odd_in_each_32<<<divide_up(n, kBlock), kBlock>>>(in.data(), counts.data(), n);
  CUDA_CHECK(cudaGetLastError());
  const bool sums_ok = check_equal("shuffle", sums.to_host(), expected_sums);
  return check_equal("vote", counts.to_host(), expected_counts) && sums_ok;
}

// The kernel uses no shared memory. Reserving some only keeps other blocks off the SM.
bool try_occupancy(const std::vector<int>& values, int shared_kib) {
  const int n = static_cast<int>(values.size());
  const std::size_t shared_bytes = shared_kib * std::size_t{1024};
  // [occupancy]
  int blocks_per_sm = 0;
  int threads_per_sm = 0;
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, copy_values, kBlock, shared_bytes));
  CUDA_CHECK(cudaDeviceGetAttribute(&threads_per_sm, cudaDevAttrMaxThreadsPerMultiProcessor, /*device=*/0));
  const int percent = 100 * blocks_per_sm * kBlock / threads_per_sm;
  // [/occupancy]
  std::printf("%d KiB a block: %d blocks an SM, occupancy %d%%\n", shared_kib, blocks_per_sm, percent);

  const DeviceBuffer<int> in(values);
  DeviceBuffer<int> out(n);
  out.poison();
  const int blocks = divide_up(n, 4 * kBlock);  // Four values for each thread.
  const auto launch = [&] { copy_values<<<blocks, kBlock, shared_bytes>>>(in.data(), out.data(), n); };
  launch();
  CUDA_CHECK(cudaGetLastError());
  if (!check_equal("copy", out.to_host(), values)) return false;
  print_time("copy", 2 * in.bytes(), launch);
  return true;
}

int main() {
  const int full_size = on_emulator() ? 4096 : 1 << 25;
  bool ok = true;
  for (const int n : {full_size, 1, 257}) {
    std::printf("n = %d\n", n);
    // [order]
    const std::vector<int> mixed = random_ints(n, 0, kLargestValue, /*seed=*/1);
    std::vector<int> grouped = mixed;
    std::stable_partition(grouped.begin(), grouped.end(), [](int value) { return value % 2 != 0; });
    ok &= try_scramble("odd and even mixed", mixed, /*timed=*/n == full_size);
    ok &= try_scramble("odd first, then even", grouped, /*timed=*/n == full_size);
    // [/order]
    ok &= try_shuffle_and_vote(mixed);
  }
  const std::vector<int> values = random_ints(full_size + 1, 0, kLargestValue, /*seed=*/2);
  for (const int shared_kib : {0, 24, 48}) ok &= try_occupancy(values, shared_kib);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
