// Writes A, transposed, into the scratch array, through a padded tile as in lesson 16.
#pragma once

#include "../../common/multiply_steps.cuh"

namespace transpose_a {

constexpr int kSide = 64;
constexpr int kRowsAtOnce = 8;

// The rows of the result are padded with zeros to a multiple of 16 bytes.
__host__ __device__ inline int pitch(Product<float> p) { return groups_of(4, p.m) * 4; }

__global__ void transpose(Product<float> p) {
  __shared__ float tile[kSide][kSide + 1];
  const int top = blockIdx.x * kSide, left = blockIdx.y * kSide, x = threadIdx.x;
#pragma unroll
  for (int i = 0; i < kSide; i += kRowsAtOnce) {
    const int y = i + threadIdx.y;
    tile[y][x] = top + y < p.m && left + x < p.k ? p.a[(top + y) * p.k + left + x] : 0.0F;
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kSide; i += kRowsAtOnce) {
    const int y = i + threadIdx.y;
    if (left + y < p.k && top + x < pitch(p)) p.scratch[(left + y) * pitch(p) + top + x] = tile[x][y];
  }
}

inline void launch(Product<float> p) {
  transpose<<<dim3(groups_of(kSide, p.m), groups_of(kSide, p.k)), dim3(kSide, kRowsAtOnce)>>>(p);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace transpose_a
