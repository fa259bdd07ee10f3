// Step 2: a block reads each element once, into shared memory, and uses it 32 times.
#pragma once

#include "../../common/multiply_steps.cuh"

namespace shared_tiles {

constexpr int kTile = 32;

__global__ void __launch_bounds__(kTile* kTile) multiply(Product<float> p) {
  __shared__ float a[kTile][kTile];
  __shared__ float b[kTile][kTile];
  const int y = threadIdx.y, x = threadIdx.x;
  const int row = blockIdx.y * kTile + y, col = blockIdx.x * kTile + x;

  float sum = 0.0F;
  // [loop]
  for (int start = 0; start < p.k; start += kTile) {
    a[y][x] = row < p.m && start + x < p.k ? p.a[row * p.k + start + x] : 0.0F;
    b[y][x] = start + y < p.k && col < p.n ? p.b[(start + y) * p.n + col] : 0.0F;
    __syncthreads();
    for (int i = 0; i < kTile; ++i) sum += a[y][i] * b[i][x];
    __syncthreads();
  }
  // [/loop]
  if (row < p.m && col < p.n) p.c[row * p.n + col] = sum;
}

inline void launch(Product<float> p) {
  multiply<<<dim3(groups_of(kTile, p.n), groups_of(kTile, p.m)), dim3(kTile, kTile)>>>(p);
}

}  // namespace shared_tiles
