// CUB: algorithms for a whole device, and parts for your own kernels.
#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>

#include "../../common/device_buffer.cuh"

// [device]
// Adds up `count` ints, as often as you like, without allocating again.
class Summer {
 public:
  explicit Summer(int count) : count_(count), scratch_(scratch_bytes(count)) {}

  // Queues the work and returns. Both pointers are device addresses.
  void sum(const int* values, int* total) {
    std::size_t bytes = scratch_.bytes();
    CUDA_CHECK(cub::DeviceReduce::Sum(scratch_.data(), bytes, values, total, count_));
  }

 private:
  // Given no scratch memory, the same call adds nothing up: it only says how much it needs.
  static std::size_t scratch_bytes(int count) {
    const int* values = nullptr;
    int* total = nullptr;
    std::size_t bytes = 0;
    CUDA_CHECK(cub::DeviceReduce::Sum(nullptr, bytes, values, total, count));
    return bytes;
  }

  int count_;
  DeviceBuffer<char> scratch_;
};
// [/device]

// [block]
constexpr int kThreads = 128;

// A block for each row of a matrix.
__global__ void sum_rows(const int* matrix, int width, int* totals) {
  using BlockReduce = cub::BlockReduce<int, kThreads>;
  __shared__ BlockReduce::TempStorage storage;

  const int* row = matrix + std::size_t{blockIdx.x} * width;
  int mine = 0;
  for (int i = threadIdx.x; i < width; i += kThreads) mine += row[i];

  const int total = BlockReduce(storage).Sum(mine);  // Every thread must call: there is a barrier inside.
  if (threadIdx.x == 0) totals[blockIdx.x] = total;  // Only thread 0 is given the answer.
}
// [/block]
