// Step 1: each warp multiplies 16 x 16 fragments on the tensor cores, through the WMMA functions. Any shape.
#pragma once

#include <mma.h>

#include "operands.cuh"

namespace fragments {

constexpr int kTile = 64;  // 4 by 4 warps, each with 16 x 16 elements of C.
constexpr int kThreads = 512;

__global__ void __launch_bounds__(kThreads) multiply(Product<Bf16> p) {
#if __CUDA_ARCH__ >= 800
  namespace wmma = nvcuda::wmma;
  __shared__ __align__(32) Bf16 a_slice[kTile][16];
  __shared__ __align__(32) Bf16 b_slice[kTile][16];
  __shared__ __align__(32) float c_tile[kTile][kTile];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  const int warp = threadIdx.x / 32, row = warp / 4 * 16, col = warp % 4 * 16;
  const Bf16 zero = __float2bfloat16(0.0F);

  // [kernel]
  wmma::fragment<wmma::matrix_a, 16, 16, 16, Bf16, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Bf16, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0F);

  for (int start = 0; start < p.k; start += 16) {
    for (int at = threadIdx.x; at < kTile * 16; at += kThreads) {
      const int i = at / 16, k = start + at % 16;
      a_slice[i][at % 16] = top + i < p.m && k < p.k ? p.a[(top + i) * p.k + k] : zero;
      b_slice[i][at % 16] = left + i < p.n && k < p.k ? p.b[(left + i) * p.k + k] : zero;
    }
    __syncthreads();
    wmma::load_matrix_sync(a, a_slice[row], 16);
    wmma::load_matrix_sync(b, b_slice[col], 16);
    wmma::mma_sync(sums, a, b, sums);
    __syncthreads();
  }
  wmma::store_matrix_sync(&c_tile[row][col], sums, kTile, wmma::mem_row_major);
  // [/kernel]

  __syncthreads();
  for (int at = threadIdx.x; at < kTile * kTile; at += kThreads) {
    const int y = top + at / kTile, x = left + at % kTile;
    if (y < p.m && x < p.n) p.c[y * p.n + x] = __float2bfloat16(c_tile[at / kTile][at % kTile]);
  }
#endif
}

inline void launch(Product<Bf16> p) { multiply<<<dim3(groups_of(kTile, p.n), groups_of(kTile, p.m)), kThreads>>>(p); }

}  // namespace fragments
