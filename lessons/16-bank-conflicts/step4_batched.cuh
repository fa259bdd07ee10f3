// Step 4: each thread asks for eight elements before it waits for the first.
#pragma once

#include "step1_direct.cuh"

// [kernel]
constexpr int kBigTile = 64;
constexpr int kBatch = 8;
constexpr int kRowsAtOnce = kBigTile / kBatch;  // The block is kBigTile x kRowsAtOnce threads.

__global__ void transpose_batched(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[kBigTile][kBigTile + 1];
  const std::size_t top = blockIdx.y * kBigTile;
  const std::size_t left = blockIdx.x * kBigTile;
  const unsigned x = threadIdx.x;

  float loaded[kBatch] = {};
#pragma unroll
  for (int i = 0; i < kBatch; ++i) {
    const unsigned y = threadIdx.y + i * kRowsAtOnce;
    if (top + y < rows && left + x < columns) loaded[i] = in[(top + y) * columns + left + x];
  }
#pragma unroll
  for (int i = 0; i < kBatch; ++i) tile[threadIdx.y + i * kRowsAtOnce][x] = loaded[i];
  __syncthreads();  // Each thread goes on to read what others wrote.
#pragma unroll
  for (int i = 0; i < kBatch; ++i) {
    const unsigned y = threadIdx.y + i * kRowsAtOnce;
    if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
  }
}
// [/kernel]

inline void launch_batched(const float* in, float* out, int rows, int columns) {
  transpose_batched<<<tile_grid(rows, columns, kBigTile), dim3(kBigTile, kRowsAtOnce)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
