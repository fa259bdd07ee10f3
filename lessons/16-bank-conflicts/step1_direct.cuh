// Step 1: each thread moves one element straight to its place.
#pragma once

#include <cstddef>

#include "../../common/check.cuh"

constexpr int kTile = 32;

// One block for each tile of a matrix: x counts tiles across, y down.
inline dim3 tile_grid(int rows, int columns, int tile) {
  return dim3((columns + tile - 1) / tile, (rows + tile - 1) / tile);
}

// [kernel]
__global__ void transpose_direct(const float* in, float* out, int rows, int columns) {
  const std::size_t row = blockIdx.y * kTile + threadIdx.y;
  const std::size_t column = blockIdx.x * kTile + threadIdx.x;
  if (row < rows && column < columns) out[column * rows + row] = in[row * columns + column];
}
// [/kernel]

inline void launch_direct(const float* in, float* out, int rows, int columns) {
  transpose_direct<<<tile_grid(rows, columns, kTile), dim3(kTile, kTile)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
