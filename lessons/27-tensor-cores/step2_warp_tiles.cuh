// Step 2: a warp keeps 4 x 4 fragments of sums, so that 8 loaded fragments feed 16 multiplies.
#pragma once

#include <mma.h>

#include "slice.cuh"

namespace warp_tiles {

__global__ void __launch_bounds__(kThreads) multiply(Product<Bf16> p) {
#if __CUDA_ARCH__ >= 800
  namespace wmma = nvcuda::wmma;
  __shared__ Slice slice;
  __shared__ __align__(32) float finished[kThreads / 32][16 * 16];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int row = warp / 2 * kWarpTile, col = warp % 2 * kWarpTile;

  wmma::fragment<wmma::matrix_a, 16, 16, 16, Bf16, wmma::row_major> a[4];
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Bf16, wmma::col_major> b[4];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4][4];
  for (int i = 0; i < 16; ++i) wmma::fill_fragment(sums[i / 4][i % 4], 0.0F);

  for (int start = 0; start < p.k; start += kDepth) {
    fill<Plain>(slice, p, start);
    __syncthreads();
    // [outer]
    for (int k = 0; k < kDepth; k += 16) {
      for (int i = 0; i < 4; ++i) wmma::load_matrix_sync(a[i], &slice.a[(row + 16 * i) * kDepth + k], kDepth);
      for (int j = 0; j < 4; ++j) wmma::load_matrix_sync(b[j], &slice.b[(col + 16 * j) * kDepth + k], kDepth);
      for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) wmma::mma_sync(sums[i][j], a[i], b[j], sums[i][j]);
      }
    }
    // [/outer]
    __syncthreads();
  }

  // WMMA does not say which lane holds which sum, so each fragment leaves through shared memory.
  const int top = blockIdx.y * kTile + row, left = blockIdx.x * kTile + col;
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    wmma::store_matrix_sync(finished[warp], sums[i / 4][i % 4], 16, wmma::mem_row_major);
    __syncwarp();
#pragma unroll 1
    for (int at = 2 * lane; at < 16 * 16; at += 64) {
      const float2 pair = *reinterpret_cast<const float2*>(&finished[warp][at]);
      store_pair(p, top + i / 4 * 16 + at / 16, left + i % 4 * 16 + at % 16, pair.x, pair.y);
    }
    __syncwarp();
  }
#endif
}

inline void launch(Product<Bf16> p) { multiply<<<grid_for(p), kThreads>>>(p); }

}  // namespace warp_tiles
