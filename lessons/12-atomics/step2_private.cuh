// Step 2: each block counts in a histogram of its own, in shared memory, and hands in its totals at the end.
#pragma once

#include "step1_global.cuh"

// [kernel]
__global__ void count_private(const std::uint8_t* in, unsigned count, unsigned* bins) {
  __shared__ unsigned counts[kBins];
  if (threadIdx.x < kBins) counts[threadIdx.x] = 0;
  __syncthreads();  // Nobody counts until every bin is zero.

  for (unsigned i = blockIdx.x * kThreads + threadIdx.x; i < count; i += gridDim.x * kThreads) {
    atomicAdd(&counts[in[i]], 1);
  }
  __syncthreads();  // Nobody hands in a total until everybody has finished counting.

  if (threadIdx.x < kBins) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
// [/kernel]
