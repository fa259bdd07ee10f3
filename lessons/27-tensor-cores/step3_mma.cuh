// Step 3: the instructions beneath WMMA, ldmatrix and mma.sync, whose use of each lane's registers is documented.
#pragma once

#include "../../common/async_copy.cuh"
#include "slice.cuh"

// [instructions]
// Loads four 8 x 8 matrices. Each lane names one of their 32 rows, and receives two elements of each matrix.
__device__ inline void ldmatrix(unsigned (&to)[4], const Bf16* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

// sums (16 x 8) += A (16 x 16) * B (16 x 8)
__device__ inline void mma(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9},"
      " {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}
// [/instructions]

// A warp's 64 x 64 sums, as 4 by 8 fragments of 16 x 8.
template <typename Layout>
class WarpTile {
 public:
  // [add]
  __device__ void add_products(const Slice& slice) {
#pragma unroll
    for (int chunk = 0; chunk < kChunksInRow; chunk += 2) {
      unsigned a[4][4], b[4][4];
      for (int i = 0; i < 4; ++i) {
        ldmatrix(a[i], slice.a + Layout::place(row_ + 16 * i + lane_ % 16, chunk + lane_ / 16));
        ldmatrix(b[i], slice.b + Layout::place(col_ + 16 * i + lane_ % 8 + lane_ / 16 * 8, chunk + lane_ / 8 % 2));
      }
      for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
          mma(sums_[i][2 * j], a[i], b[j][0], b[j][1]);
          mma(sums_[i][2 * j + 1], a[i], b[j][2], b[j][3]);
        }
      }
    }
  }
  // [/add]

  __device__ void store(Product<Bf16> p) const {
    const int y = blockIdx.y * kTile + row_ + lane_ / 4, x = blockIdx.x * kTile + col_ + lane_ % 4 * 2;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
#pragma unroll
      for (int j = 0; j < 8; ++j) {
        store_pair(p, y + 16 * i, x + 8 * j, sums_[i][j][0], sums_[i][j][1]);
        store_pair(p, y + 16 * i + 8, x + 8 * j, sums_[i][j][2], sums_[i][j][3]);
      }
    }
  }

 private:
  const unsigned lane_ = threadIdx.x % 32, row_ = threadIdx.x / 64 * kWarpTile, col_ = threadIdx.x / 32 % 2 * kWarpTile;
  float sums_[4][8][4] = {};
};

template <typename Layout>
__global__ void __launch_bounds__(kThreads) multiply_mma(Product<Bf16> p) {
#if __CUDA_ARCH__ >= 800
  __shared__ Slice slice;
  WarpTile<Layout> tile;
  for (int start = 0; start < p.k; start += kDepth) {
    fill<Layout>(slice, p, start);
    __syncthreads();
    tile.add_products(slice);
    __syncthreads();
  }
  tile.store(p);
#endif
}

inline void launch_mma(Product<Bf16> p) { multiply_mma<Plain><<<grid_for(p), kThreads>>>(p); }
