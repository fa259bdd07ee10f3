// Step 2: a tile is turned in shared memory, so that the writes are coalesced too.
#pragma once

#include "step1_direct.cuh"

// [kernel]
__global__ void transpose_tiled(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[kTile][kTile];
  const std::size_t top = blockIdx.y * kTile;
  const std::size_t left = blockIdx.x * kTile;
  const unsigned x = threadIdx.x, y = threadIdx.y;

  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();  // Each thread goes on to read what another one wrote.
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}
// [/kernel]

inline void launch_tiled(const float* in, float* out, int rows, int columns) {
  transpose_tiled<<<tile_grid(rows, columns, kTile), dim3(kTile, kTile)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
