// Step 1: a thread for each element of C, reading everything from global memory.
#pragma once

#include "../../common/multiply_steps.cuh"

namespace naive {

// [kernel]
__global__ void multiply(Product<float> p) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= p.m || col >= p.n) return;

  float sum = 0.0F;
  for (int i = 0; i < p.k; ++i) sum += p.a[row * p.k + i] * p.b[i * p.n + col];
  p.c[row * p.n + col] = sum;
}
// [/kernel]

inline void launch(Product<float> p) { multiply<<<dim3(groups_of(32, p.n), groups_of(16, p.m)), dim3(32, 16)>>>(p); }

}  // namespace naive
