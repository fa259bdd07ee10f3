// Step 4: every load moves 16 bytes. For that, A's slice is transposed on its way into shared memory.
#pragma once

#include "thread_tile.cuh"

namespace wide {

// [slice]
struct alignas(16) Slice {
  float a[kDepth][kTile + 4];  // Transposed. The padding spreads the writes over the banks.
  float b[kDepth][kTile];
};
// [/slice]

__device__ inline float4 four_or_zeros(const float* matrix, int row, int col, int rows, int columns) {
  return row < rows && col < columns ? *reinterpret_cast<const float4*>(matrix + row * columns + col) : float4{};
}

// [fill]
__device__ inline void fill(Slice& slice, Product<float> p, int top, int left, int start) {
#pragma unroll
  for (int half = 0; half < kDepth; half += 8) {
    const int y = threadIdx.x / 2, a_k = half + threadIdx.x % 2 * 4;
    const int b_k = half + threadIdx.x / 32, x = threadIdx.x % 32 * 4;
    const float4 a = four_or_zeros(p.a, top + y, start + a_k, p.m, p.k);
    const float4 b = four_or_zeros(p.b, start + b_k, left + x, p.k, p.n);
    slice.a[a_k][y] = a.x, slice.a[a_k + 1][y] = a.y, slice.a[a_k + 2][y] = a.z, slice.a[a_k + 3][y] = a.w;
    *reinterpret_cast<float4*>(&slice.b[b_k][x]) = b;
  }
}
// [/fill]

template <typename Place>
__global__ void __launch_bounds__(kThreads, 2) multiply(Product<float> p) {
  __shared__ Slice slice;
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  ThreadTile<Place> tile;
  for (int start = 0; start < p.k; start += kDepth) {
    fill(slice, p, top, left, start);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kDepth; ++k) tile.add_products(slice.a[k], slice.b[k]);
    __syncthreads();
  }
  tile.store(p, top, left);
}

}  // namespace wide

// As in step 3: a solid square for each thread, and 16 threads side by side.
struct Solid {
  static constexpr int kRowGap = 4, kColumnGap = 4;
  __device__ static int row() { return threadIdx.x / 16 * kOwn; }
  __device__ static int column() { return threadIdx.x % 16 * kOwn; }
};

inline void launch_wide(Product<float> p) { wide::multiply<Solid><<<grid_for(p), kThreads>>>(p); }
