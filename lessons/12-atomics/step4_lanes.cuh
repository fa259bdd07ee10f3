// Step 4: a block keeps 32 histograms, one for each lane, so that no input can make the threads of a warp collide.
#pragma once

#include "step3_wide.cuh"

// [kernel]
constexpr unsigned kLanes = 32;

__global__ void count_lanes(const std::uint8_t* in, unsigned count, unsigned* bins) {
  __shared__ unsigned counts[kBins][kLanes];  // Each lane has a column, and each column is one bank.
  const unsigned lane = threadIdx.x % kLanes;
  for (unsigned bin = threadIdx.x / kLanes; bin < kBins; bin += kThreads / kLanes) counts[bin][lane] = 0;
  __syncthreads();  // Nobody counts until every bin is zero.

  for_each_byte(in, count, [&](unsigned byte) { atomicAdd(&counts[byte][lane], 1); });
  __syncthreads();  // Nobody hands in a total until everybody has finished counting.

  if (threadIdx.x >= kBins) return;
  unsigned total = 0;
  for (unsigned i = 0; i < kLanes; ++i) total += counts[threadIdx.x][(lane + i) % kLanes];  // Again a bank each.
  atomicAdd(&bins[threadIdx.x], total);
}
// [/kernel]
