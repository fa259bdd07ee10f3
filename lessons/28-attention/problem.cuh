// What every step of the attention computes, and on what.
#pragma once

#include <cuda_fp16.h>

#include <cfloat>
#include <cstddef>

// [problem]
constexpr int kDim = 64;          // The numbers in one query, key or value.
constexpr float kScale = 0.125F;  // 1 / sqrt(kDim)

// out = softmax(q * k^T * kScale) * v, once for each head. Each array is heads by length by kDim.
struct Attention {
  const __half *q, *k, *v;
  __half* out;
  int heads, length;

  // The same problem, with the pointers moved on to one head.
  __device__ Attention head(int index) const {
    const std::size_t start = static_cast<std::size_t>(index) * length * kDim;
    return {q + start, k + start, v + start, out + start, 1, length};
  }
};
// [/problem]

constexpr unsigned kAllLanes = 0xffffffff;

inline unsigned blocks_for(int count, int per_block) { return (count + per_block - 1) / per_block; }
