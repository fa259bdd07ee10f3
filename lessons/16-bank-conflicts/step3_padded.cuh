// Step 3: one unused float in each row of the tile spreads a column over all the banks.
#pragma once

#include "step1_direct.cuh"

__global__ void transpose_padded(const float* in, float* out, int rows, int columns) {
  // [tile]
  __shared__ float tile[kTile][kTile + 1];
  // [/tile]
  const std::size_t top = blockIdx.y * kTile;
  const std::size_t left = blockIdx.x * kTile;
  const unsigned x = threadIdx.x, y = threadIdx.y;

  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();  // Each thread goes on to read what another one wrote.
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

inline void launch_padded(const float* in, float* out, int rows, int columns) {
  transpose_padded<<<tile_grid(rows, columns, kTile), dim3(kTile, kTile)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
