// Step 3: a thread fetches 32 bytes at a time, not one.
#pragma once

#include "step1_global.cuh"

// Calls visit(byte) for this thread's share of the input, which must be aligned to 16 bytes, as cudaMalloc's results
// are.
// [bytes]
template <typename Visit>
__device__ void for_each_byte(const std::uint8_t* in, unsigned count, Visit visit) {
  const unsigned thread = blockIdx.x * kThreads + threadIdx.x;
  const unsigned threads = gridDim.x * kThreads;
  const auto* vectors = reinterpret_cast<const uint4*>(in);
  const unsigned half = count / 32;
  for (unsigned i = thread; i < half; i += threads) {
    const uint4 a = vectors[i], b = vectors[half + i];  // Both loads travel at once.
    const unsigned words[] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
#pragma unroll
    for (int byte = 0; byte < 32; ++byte) visit(words[byte / 4] >> (byte % 4 * 8) & 0xff);
  }
  if (32 * half + thread < count) visit(in[32 * half + thread]);  // Up to 31 bytes are left over.
}
// [/bytes]

__global__ void count_wide(const std::uint8_t* in, unsigned count, unsigned* bins) {
  __shared__ unsigned counts[kBins];
  if (threadIdx.x < kBins) counts[threadIdx.x] = 0;
  __syncthreads();  // Nobody counts until every bin is zero.

  for_each_byte(in, count, [&](unsigned byte) { atomicAdd(&counts[byte], 1); });
  __syncthreads();  // Nobody hands in a total until everybody has finished counting.

  if (threadIdx.x < kBins) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
