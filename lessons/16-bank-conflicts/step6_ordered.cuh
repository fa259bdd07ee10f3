// Step 6: consecutive blocks go down the input, so that together they write whole rows of the output.
#pragma once

#include "step5_wide.cuh"

// [kernel]
__global__ void transpose_ordered(const float* in, float* out, int rows, int columns) {
  move_tile(in, out, rows, columns, blockIdx.x * kBigTile, blockIdx.y * kBigTile);
}

inline void launch_ordered(const float* in, float* out, int rows, int columns) {
  if (rows % 4 != 0 || columns % 4 != 0) return launch_batched(in, out, rows, columns);
  transpose_ordered<<<tile_grid(columns, rows, kBigTile), dim3(kWideAcross, kWideDown)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
// [/kernel]
