// Four ways to apply one stencil. All are launched with blocks of kBlockWidth by kBlockHeight threads.
#pragma once

#include <cuda_runtime.h>

// [shape]
constexpr int kRadius = 3;
constexpr int kSide = 2 * kRadius + 1;  // The stencil is kSide by kSide.
constexpr int kBlockWidth = 32;
constexpr int kBlockHeight = 8;

struct Image {
  const float* values;
  int width, height;

  // A point outside the image has the value of the nearest point inside.
  __device__ float at(int x, int y) const {
    return values[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
  }
};
// [/shape]

// [plain]
__global__ void stencil_plain(Image in, const float* weights, float* out) {
  const int x = blockIdx.x * kBlockWidth + threadIdx.x;
  const int y = blockIdx.y * kBlockHeight + threadIdx.y;
  if (x >= in.width || y >= in.height) return;
  float sum = 0.0F;
  for (int j = 0; j < kSide; ++j) {
    for (int i = 0; i < kSide; ++i) sum += weights[j * kSide + i] * in.at(x + i - kRadius, y + j - kRadius);
  }
  out[y * in.width + x] = sum;
}
// [/plain]

// [constant]
__constant__ float constant_weights[kSide][kSide];

__global__ void stencil_constant(Image in, float* out) {
  const int x = blockIdx.x * kBlockWidth + threadIdx.x;
  const int y = blockIdx.y * kBlockHeight + threadIdx.y;
  if (x >= in.width || y >= in.height) return;
  float sum = 0.0F;
  for (int j = 0; j < kSide; ++j) {
    for (int i = 0; i < kSide; ++i) sum += constant_weights[j][i] * in.at(x + i - kRadius, y + j - kRadius);
  }
  out[y * in.width + x] = sum;
}
// [/constant]

// [tiled]
// Each thread computes kPoints points, one below another.
template <int kPoints>
__global__ void stencil_tiled(Image in, float* out) {
  constexpr int kRows = kBlockHeight * kPoints + 2 * kRadius;
  constexpr int kColumns = kBlockWidth + 2 * kRadius;
  __shared__ float tile[kRows][kColumns];
  const int left = blockIdx.x * kBlockWidth;
  const int top = blockIdx.y * kBlockHeight * kPoints;

  // With its halo the tile is larger than the block, so the threads stride through it.
  for (int k = threadIdx.y * kBlockWidth + threadIdx.x; k < kRows * kColumns; k += kBlockWidth * kBlockHeight) {
    const int row = k / kColumns;
    const int column = k % kColumns;
    tile[row][column] = in.at(left + column - kRadius, top + row - kRadius);
  }
  __syncthreads();  // Nobody reads a neighbour until it has been loaded.

  const int first_row = threadIdx.y * kPoints;
  float sums[kPoints] = {};
#pragma unroll
  for (int p = 0; p < kPoints; ++p) {
    for (int j = 0; j < kSide; ++j) {
      for (int i = 0; i < kSide; ++i) sums[p] += constant_weights[j][i] * tile[first_row + p + j][threadIdx.x + i];
    }
  }
  const int x = left + threadIdx.x;
  for (int p = 0; p < kPoints; ++p) {
    const int y = top + first_row + p;
    if (x < in.width && y < in.height) out[y * in.width + x] = sums[p];
  }
}
// [/tiled]

// [texture]
__global__ void stencil_texture(cudaTextureObject_t in, int width, int height, float* out) {
  const int x = blockIdx.x * kBlockWidth + threadIdx.x;
  const int y = blockIdx.y * kBlockHeight + threadIdx.y;
  if (x >= width || y >= height) return;
  const float left = x - kRadius + 0.5F;  // The centre of point x is at x + 0.5.
  const float top = y - kRadius + 0.5F;
  float sum = 0.0F;
  for (int j = 0; j < kSide; ++j) {
    for (int i = 0; i < kSide; ++i) sum += constant_weights[j][i] * tex2D<float>(in, left + i, top + j);
  }
  out[y * width + x] = sum;
}
// [/texture]
