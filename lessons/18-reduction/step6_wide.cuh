// Step 6: each thread has four 16-byte loads on their way at once.
#pragma once

#include "step5_strided.cuh"

// The input must be aligned to 16 bytes, as cudaMalloc's results are.
// [share]
constexpr unsigned kLoadsInFlight = 4;
constexpr unsigned kTileVectors = kThreads * kLoadsInFlight;

template <typename Term>
__device__ float sum_my_share(const float* in, unsigned count) {
  const Term term{};
  const auto* vectors = reinterpret_cast<const float4*>(in) + threadIdx.x;
  const unsigned whole_tiles = count / 4 / kTileVectors;
  float total = 0;
#pragma unroll 1
  for (unsigned tile = blockIdx.x; tile < whole_tiles; tile += gridDim.x) {
    float4 loaded[kLoadsInFlight];  // Each is read only once, which __ldcs tells the caches.
#pragma unroll
    for (unsigned i = 0; i < kLoadsInFlight; ++i) loaded[i] = __ldcs(&vectors[tile * kTileVectors + i * kThreads]);
#pragma unroll
    for (const float4& v : loaded) total += (term(v.x) + term(v.y)) + (term(v.z) + term(v.w));
  }
  const unsigned rest = whole_tiles * kTileVectors * 4;
  for (unsigned i = rest + blockIdx.x * kThreads + threadIdx.x; i < count; i += gridDim.x * kThreads) {
    total += term(in[i]);
  }
  return total;
}
// [/share]

template <typename Term>
__global__ void sum_wide(const float* in, unsigned count, float* out) {
  const float total = block_sum(sum_my_share<Term>(in, count));
  if (threadIdx.x == 0) atomicAdd(out, total);
}

template <typename Term>
void launch_wide(const float* in, int count, float* out) {
  clear_and_launch(sum_wide<Term>, blocks_to_fill(count), in, count, out);
}
