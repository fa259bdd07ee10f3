// Step 5: the same kernel, with the threads placed so that a warp's loads have no bank conflict.
#pragma once

#include "step4_wide.cuh"

// [place]
// The 8 warps lie 2 by 4, and each has 64 x 32 elements. Its lanes lie 8 by 4, and take turns in runs of four.
struct Woven {
  static constexpr int kRowGap = 32, kColumnGap = 16;
  __device__ static int row() { return threadIdx.x / 128 * 64 + threadIdx.x % 32 / 4 * 4; }
  __device__ static int column() { return threadIdx.x / 32 % 4 * 32 + threadIdx.x % 4 * 4; }
};

inline void launch_warp_tiles(Product<float> p) { wide::multiply<Woven><<<grid_for(p), kThreads>>>(p); }
// [/place]
