// Step 3: a thread keeps 8 x 8 sums in registers, so that 16 loads feed 64 multiply-adds.
#pragma once

#include "tile.cuh"

namespace registers {

__global__ void __launch_bounds__(kThreads, 2) multiply(Product<float> p) {
  __shared__ float a_slice[kTile][kDepth];
  __shared__ float b_slice[kDepth][kTile];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  const int row = threadIdx.x / 16 * kOwn, col = threadIdx.x % 16 * kOwn;

  float sums[kOwn][kOwn] = {};
  for (int start = 0; start < p.k; start += kDepth) {
#pragma unroll 2
    for (int at = threadIdx.x; at < kTile * kDepth; at += kThreads) {
      const int y = top + at / kDepth, a_k = start + at % kDepth;
      a_slice[at / kDepth][at % kDepth] = y < p.m && a_k < p.k ? p.a[y * p.k + a_k] : 0.0F;
      const int b_k = start + at / kTile, x = left + at % kTile;
      b_slice[at / kTile][at % kTile] = b_k < p.k && x < p.n ? p.b[b_k * p.n + x] : 0.0F;
    }
    __syncthreads();
#pragma unroll 2
    // [outer]
    for (int k = 0; k < kDepth; ++k) {
      float a[kOwn], b[kOwn];
      for (int i = 0; i < kOwn; ++i) a[i] = a_slice[row + i][k];
      for (int j = 0; j < kOwn; ++j) b[j] = b_slice[k][col + j];
      for (int i = 0; i < kOwn; ++i) {
        for (int j = 0; j < kOwn; ++j) sums[i][j] += a[i] * b[j];
      }
    }
    // [/outer]
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < kOwn; ++i) {
    for (int j = 0; j < kOwn; ++j) {
      const int y = top + row + i, x = left + col + j;
      if (y < p.m && x < p.n) p.c[y * p.n + x] = sums[i][j];
    }
  }
}

inline void launch(Product<float> p) { multiply<<<grid_for(p), kThreads>>>(p); }

}  // namespace registers
