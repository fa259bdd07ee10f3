// Step 1: softmax in three passes over each row.
#pragma once

#include "problem.cuh"

// [kernel]
// Replaces each row of x by its softmax. A warp takes a row, so blocks are 32 threads wide.
__global__ void softmax_three_passes(float* x, int rows, int width) {
  const int index = blockIdx.x * blockDim.y + threadIdx.y;
  if (index >= rows) return;  // The whole warp leaves together.
  float* row = x + static_cast<std::size_t>(index) * width;

  float top = -FLT_MAX;
  for (int i = threadIdx.x; i < width; i += 32) top = fmaxf(top, row[i]);
  for (int mask = 16; mask > 0; mask /= 2) top = fmaxf(top, __shfl_xor_sync(kAllLanes, top, mask));

  float sum = 0.0F;
  for (int i = threadIdx.x; i < width; i += 32) sum += expf(row[i] - top);
  for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(kAllLanes, sum, mask);

  const float inverse = 1.0F / sum;
  for (int i = threadIdx.x; i < width; i += 32) row[i] = expf(row[i] - top) * inverse;
}
// [/kernel]

using Softmax = void (*)(float*, int, int);

inline void launch_softmax(Softmax kernel, float* x, int rows, int width) {
  constexpr int kRowsPerBlock = 4;
  kernel<<<blocks_for(rows, kRowsPerBlock), dim3(32, kRowsPerBlock)>>>(x, rows, width);
}
