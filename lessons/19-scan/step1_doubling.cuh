// Step 1: each launch doubles the number of inputs that every element has added up.
#pragma once

#include <cstddef>

#include "../../common/check.cuh"

constexpr unsigned kThreads = 512;

inline unsigned tiles_of(int count, unsigned tile) { return (count + tile - 1) / tile; }

// [kernel]
__global__ void add_from_behind(const float* in, float* out, unsigned count, unsigned distance) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) out[i] = i >= distance ? in[i - distance] + in[i] : in[i];
}

inline void scan_doubling(const float* in, float* out, int count, void* scratch) {
  int rounds = 1;
  while ((1LL << rounds) < count) ++rounds;
  for (int round = 0; round < rounds; ++round) {
    // The two arrays take turns, in such a way that the last round writes to `out`.
    float* to = (rounds - round) % 2 == 1 ? out : static_cast<float*>(scratch);
    add_from_behind<<<tiles_of(count, kThreads), kThreads>>>(in, to, count, 1U << round);
    CUDA_CHECK(cudaGetLastError());
    in = to;
  }
}
// [/kernel]
