// Step 3: a block adds its elements in pairs, in shared memory, and makes one atomic addition.
#pragma once

#include "step2_atomic.cuh"

// [kernel]
template <typename Term>
__global__ void sum_tree(const float* in, unsigned count, float* out) {
  __shared__ float sums[kThreads];
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  sums[threadIdx.x] = i < count ? Term{}(in[i]) : 0;
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();  // This round reads what other threads wrote in the one before.
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(out, sums[0]);
}
// [/kernel]

template <typename Term>
void launch_tree(const float* in, int count, float* out) {
  clear_and_launch(sum_tree<Term>, blocks_to_cover(count), in, count, out);
}
