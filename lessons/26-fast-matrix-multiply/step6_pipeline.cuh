// Step 6: cp.async brings the next slices while this one is multiplied. Compute capability 8.0.
#pragma once

#include "../../common/async_copy.cuh"
#include "step5_warp_tiles.cuh"
#include "transpose_a.cuh"

namespace pipeline {

constexpr int kStages = 3;
constexpr int kRowsAtOnce = 8;  // The block copies this many values of k with one instruction for each matrix.

struct alignas(16) Slice {
  float a[kDepth][kTile];
  float b[kDepth][kTile];
};

// A thread's share of the copying, from B and from the transposed A.
class Porter {
 public:
  // Columns beyond the edge repeat the last ones. Their sums are never stored, so only k needs a guard.
  __device__ Porter(Product<float> p, int top, int left)
      : a_pitch_(transpose_a::pitch(p)),
        b_pitch_(p.n),
        remaining_(p.k),
        a_(p.scratch + k_ * a_pitch_ + min(top + x_, a_pitch_ - 4)),
        b_(p.b + k_ * b_pitch_ + min(left + x_, b_pitch_ - 4)) {}

  __device__ void copy_rows(Slice& slice, int first) const {
    copy_16_async(&slice.a[first + k_][x_], a_ + first * a_pitch_, first + k_ < remaining_);
    copy_16_async(&slice.b[first + k_][x_], b_ + first * b_pitch_, first + k_ < remaining_);
  }

  __device__ void end_slice() {
    end_copy_group();
    a_ += kDepth * a_pitch_;
    b_ += kDepth * b_pitch_;
    remaining_ -= kDepth;
  }

 private:
  const int k_ = threadIdx.x / 32 % kRowsAtOnce, x_ = threadIdx.x % 32 * 4;
  int a_pitch_, b_pitch_, remaining_;
  const float* a_;
  const float* b_;
};

__global__ void __launch_bounds__(kThreads, 2) multiply(Product<float> p) {
#if __CUDA_ARCH__ >= 800
  __shared__ Slice stages[kStages];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  ThreadTile<Woven> tile;
  // [loop]
  Porter porter(p, top, left);
  for (int stage = 0; stage < kStages - 1; ++stage) {
    for (int k = 0; k < kDepth; k += kRowsAtOnce) porter.copy_rows(stages[stage], k);
    porter.end_slice();
  }

  int current = 0, spare = kStages - 1;
  for (int start = 0; start < p.k; start += kDepth) {
    wait_for_copy_groups<kStages - 2>();  // My share of the current slice has come.
    __syncthreads();                      // So has everybody's, and nobody still reads the spare stage.
#pragma unroll
    for (int k = 0; k < kDepth; ++k) {
      tile.add_products(stages[current].a[k], stages[current].b[k]);
      if (k % kRowsAtOnce == 1) porter.copy_rows(stages[spare], k - 1);
    }
    porter.end_slice();
    spare = current;
    current = current + 1 == kStages ? 0 : current + 1;
  }
  // [/loop]
  tile.store(p, top, left);
  wait_for_copy_groups<0>();  // The last groups only write zeros, but they must not outlive the block.
#endif
}

inline void launch(Product<float> p) {
  transpose_a::launch(p);
  multiply<<<grid_for(p), kThreads>>>(p);
}

}  // namespace pipeline
