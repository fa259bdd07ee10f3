// Step 5: every access to global memory moves four floats.
#pragma once

#include "step4_batched.cuh"

constexpr int kWideAcross = kBigTile / 4;  // The block is kWideAcross x kWideDown threads.
constexpr int kWideDown = 32;
constexpr int kWideBatch = kBigTile / kWideDown;

struct PlainLoad {
  __device__ float4 operator()(const float* from) const { return *reinterpret_cast<const float4*>(from); }
};

// Both sides of the matrix must be multiples of 4, and both arrays aligned to 16 bytes, as cudaMalloc's results are.
// [tile]
template <typename Load = PlainLoad>
__device__ void move_tile(const float* __restrict__ in, float* __restrict__ out, std::size_t rows, std::size_t columns,
                          std::size_t top, std::size_t left) {
  __shared__ float tile[kBigTile][kBigTile + 1];
  const unsigned x = 4 * threadIdx.x;

  float4 loaded[kWideBatch] = {};
#pragma unroll
  for (int i = 0; i < kWideBatch; ++i) {
    const unsigned y = threadIdx.y + i * kWideDown;
    if (top + y < rows && left + x < columns) loaded[i] = Load{}(&in[(top + y) * columns + left + x]);
  }
#pragma unroll
  for (int i = 0; i < kWideBatch; ++i) {
    float* four = &tile[threadIdx.y + i * kWideDown][x];
    four[0] = loaded[i].x, four[1] = loaded[i].y, four[2] = loaded[i].z, four[3] = loaded[i].w;
  }
  __syncthreads();  // Each thread goes on to read what others wrote.
#pragma unroll
  for (int i = 0; i < kWideBatch; ++i) {
    const unsigned y = threadIdx.y + i * kWideDown;
    const float4 four = {tile[x][y], tile[x + 1][y], tile[x + 2][y], tile[x + 3][y]};
    if (left + y < columns && top + x < rows) *reinterpret_cast<float4*>(&out[(left + y) * rows + top + x]) = four;
  }
}
// [/tile]

__global__ void transpose_wide(const float* in, float* out, int rows, int columns) {
  move_tile(in, out, rows, columns, blockIdx.y * kBigTile, blockIdx.x * kBigTile);
}

inline void launch_wide(const float* in, float* out, int rows, int columns) {
  if (rows % 4 != 0 || columns % 4 != 0) return launch_batched(in, out, rows, columns);
  transpose_wide<<<tile_grid(rows, columns, kBigTile), dim3(kWideAcross, kWideDown)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
