// Step 2: a thread for each element, and an atomic addition for each thread.
#pragma once

#include "../../common/check.cuh"

constexpr unsigned kThreads = 512;

// [kernel]
template <typename Term>
__global__ void sum_atomic(const float* in, unsigned count, float* out) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) atomicAdd(out, Term{}(in[i]));
}
// [/kernel]

// For the kernels that add to *out, which must therefore start as zero.
inline void clear_and_launch(void (*kernel)(const float*, unsigned, float*), unsigned blocks, const float* in,
                             int count, float* out) {
  CUDA_CHECK(cudaMemsetAsync(out, 0, sizeof(float)));
  kernel<<<blocks, kThreads>>>(in, count, out);
  CUDA_CHECK(cudaGetLastError());
}

inline unsigned blocks_to_cover(int count) { return (count + kThreads - 1) / kThreads; }

template <typename Term>
void launch_atomic(const float* in, int count, float* out) {
  clear_and_launch(sum_atomic<Term>, blocks_to_cover(count), in, count, out);
}
