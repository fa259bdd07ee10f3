// Step 2: online softmax, which finds a row's maximum and its sum in the same pass.
#pragma once

#include "problem.cuh"

// [merge]
// All that softmax needs to know about some values: the greatest, and the sum of exp(value - greatest).
struct Summary {
  float top, sum;
};

__device__ inline Summary merge(Summary a, Summary b) {
  const float top = fmaxf(a.top, b.top);
  return {top, a.sum * expf(a.top - top) + b.sum * expf(b.top - top)};
}
// [/merge]

__global__ void softmax_online(float* x, int rows, int width) {
  const int index = blockIdx.x * blockDim.y + threadIdx.y;
  if (index >= rows) return;
  float* row = x + static_cast<std::size_t>(index) * width;

  // [passes]
  Summary seen{-FLT_MAX, 0.0F};  // Not -INFINITY: merging two of those would subtract them, which gives NaN.
  for (int i = threadIdx.x; i < width; i += 32) seen = merge(seen, {row[i], 1.0F});
  for (int mask = 16; mask > 0; mask /= 2) {
    seen = merge(seen, {__shfl_xor_sync(kAllLanes, seen.top, mask), __shfl_xor_sync(kAllLanes, seen.sum, mask)});
  }

  const float inverse = 1.0F / seen.sum;
  for (int i = threadIdx.x; i < width; i += 32) row[i] = expf(row[i] - seen.top) * inverse;
  // [/passes]
}
