// Step 7: the block that finishes last adds the blocks' sums in a fixed order. Nothing needs clearing beforehand, and
// every run gives the same bits.
#pragma once

#include "step6_wide.cuh"

// There is one set of these, so two of these sums must not run at the same time.
// [kernel]
__device__ float partial_sums[kMostBlocks];
__device__ unsigned blocks_finished = 0;

template <typename Term>
__global__ void sum_last_block(const float* in, unsigned count, float* out) {
  float total = block_sum(sum_my_share<Term>(in, count));

  bool is_last = false;
  if (threadIdx.x == 0) {
    partial_sums[blockIdx.x] = total;
    __threadfence();  // Whoever sees the count go up also sees the sum.
    // The last block takes the count back to 0, ready for the next launch.
    is_last = atomicInc(&blocks_finished, gridDim.x - 1) == gridDim.x - 1;
    if (is_last) __threadfence();  // The others' sums are read only after the count.
  }
  if (!__syncthreads_or(is_last)) return;

  total = 0;
#pragma unroll
  for (unsigned first = 0; first < kMostBlocks; first += kThreads) {
    total += first + threadIdx.x < gridDim.x ? partial_sums[first + threadIdx.x] : 0;
  }
  total = block_sum(total);
  if (threadIdx.x == 0) *out = total;
}
// [/kernel]

template <typename Term>
void launch_last_block(const float* in, int count, float* out) {
  sum_last_block<Term><<<blocks_to_fill(count), kThreads>>>(in, count, out);
  CUDA_CHECK(cudaGetLastError());
}
