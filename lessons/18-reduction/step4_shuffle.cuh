// Step 4: each warp adds in registers, so that a block needs one barrier, not nine.
#pragma once

#include "step2_atomic.cuh"

// [sums]
constexpr unsigned kLanes = 32;
constexpr unsigned kWarps = kThreads / kLanes;

// Every lane gets the warp's sum.
__device__ inline float warp_sum(float value) {
  for (int half = kLanes / 2; half > 0; half /= 2) value += __shfl_xor_sync(0xffffffff, value, half);
  return value;
}

// The first warp gets the block's sum. All threads must call it, and two calls need a barrier between them.
__device__ inline float block_sum(float value) {
  __shared__ float warp_sums[kWarps];
  value = warp_sum(value);
  if (threadIdx.x % kLanes == 0) warp_sums[threadIdx.x / kLanes] = value;
  __syncthreads();  // The first warp reads what all of them wrote.
  if (threadIdx.x >= kLanes) return 0;
  return warp_sum(threadIdx.x < kWarps ? warp_sums[threadIdx.x] : 0);
}
// [/sums]

template <typename Term>
__global__ void sum_shuffle(const float* in, unsigned count, float* out) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  const float total = block_sum(i < count ? Term{}(in[i]) : 0);
  if (threadIdx.x == 0) atomicAdd(out, total);
}

template <typename Term>
void launch_shuffle(const float* in, int count, float* out) {
  clear_and_launch(sum_shuffle<Term>, blocks_to_cover(count), in, count, out);
}
