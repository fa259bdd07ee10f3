// The kernels of lesson 17, one for each thing that there is to know about a warp.
#pragma once

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kRounds = 128;

// Two different ways to scramble a number. All that matters is that each takes a while.
__host__ __device__ inline unsigned scramble_odd(unsigned x) {
  for (int round = 0; round < kRounds; ++round) x = (x ^ (x >> 7)) * 0x9e3779b1U;
  return x;
}

__host__ __device__ inline unsigned scramble_even(unsigned x) {
  for (int round = 0; round < kRounds; ++round) x = (x * 0x85ebca6bU) ^ (x >> 11) ^ 1U;
  return x;
}

// [divergence]
__global__ void scramble(const int* in, unsigned* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (in[i] % 2 != 0) {
    out[i] = scramble_odd(in[i]);
  } else {
    out[i] = scramble_even(in[i]);
  }
}
// [/divergence]

// [shuffle]
// All 32 lanes must call this. Lane 0 gets the sum of their values.
__device__ inline int warp_sum(int value) {
  for (int offset = kWarp / 2; offset > 0; offset /= 2) value += __shfl_down_sync(kAllLanes, value, offset);
  return value;
}

__global__ void sum_each_32(const int* in, int* sums, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int sum = warp_sum(i < n ? in[i] : 0);  // A lane past the end stays, and brings a zero.
  if (i < n && threadIdx.x % kWarp == 0) sums[i / kWarp] = sum;
}
// [/shuffle]

// [vote]
__global__ void count_odd_in_each_32(const int* in, int* counts, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned odd_lanes = __ballot_sync(kAllLanes, i < n && in[i] % 2 != 0);
  if (i < n && threadIdx.x % kWarp == 0) counts[i / kWarp] = __popc(odd_lanes);
}
// [/vote]

__global__ void copy_values(const int* in, int* out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}
