// Step 5: each thread first adds many elements by itself, so that the tree is climbed far less often.
#pragma once

#include <algorithm>

#include "step4_shuffle.cuh"

// [kernel]
template <typename Term>
__global__ void sum_strided(const float* in, unsigned count, float* out) {
  float total = 0;
  for (unsigned i = blockIdx.x * kThreads + threadIdx.x; i < count; i += gridDim.x * kThreads) total += Term{}(in[i]);
  total = block_sum(total);
  if (threadIdx.x == 0) atomicAdd(out, total);
}

// Several times what a large GPU holds at once, so that a multiprocessor that finishes early finds more to do.
constexpr int kMostBlocks = 4096;

inline unsigned blocks_to_fill(int count) { return std::clamp<int>(count / (16 * kThreads), 1, kMostBlocks); }
// [/kernel]

template <typename Term>
void launch_strided(const float* in, int count, float* out) {
  clear_and_launch(sum_strided<Term>, blocks_to_fill(count), in, count, out);
}
