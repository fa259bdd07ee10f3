// A thread's 8 x 8 sums, fed and stored four floats at a time. Steps 4 to 7 use it.
#pragma once

#include "tile.cuh"

__device__ inline void load_four(float* to, const float* from) {
  const float4 four = *reinterpret_cast<const float4*>(from);
  to[0] = four.x, to[1] = four.y, to[2] = four.z, to[3] = four.w;
}

// The thread owns two runs of four rows and two runs of four columns. `Place` says where in the block's tile the first
// runs start, and how much further on the second ones do.
template <typename Place>
class ThreadTile {
 public:
  // [add]
  // Takes one k: a column of A's slice and a row of B's, each side by side in shared memory.
  __device__ void add_products(const float* a_column, const float* b_row) {
    float a[kOwn], b[kOwn];
    load_four(a, a_column + row_);
    load_four(a + 4, a_column + row_ + Place::kRowGap);
    load_four(b, b_row + col_);
    load_four(b + 4, b_row + col_ + Place::kColumnGap);
#pragma unroll
    for (int j = 0; j < kOwn; ++j) {
#pragma unroll
      for (int step = 0; step < kOwn; ++step) {
        // Down one column and up the next, so that each multiply shares an operand with the one before.
        const int i = j % 2 == 0 ? step : kOwn - 1 - step;
        sums_[i][j] = fmaf(a[i], b[j], sums_[i][j]);
      }
    }
  }
  // [/add]

  __device__ void store(Product<float> p, int top, int left) const {
#pragma unroll
    for (int i = 0; i < kOwn; ++i) {
#pragma unroll
      for (int j = 0; j < kOwn; j += 4) {
        const int y = top + row_ + i / 4 * Place::kRowGap + i % 4, x = left + col_ + j / 4 * Place::kColumnGap;
        // [zero]
        // A wide store needs four registers in a row. Adding zero lets those be new ones, and not the sums' own.
        const float* sums = &sums_[i][j];
        const float4 four = {sums[0] + 0.0F, sums[1] + 0.0F, sums[2] + 0.0F, sums[3] + 0.0F};
        // [/zero]
        if (y < p.m && x < p.n) *reinterpret_cast<float4*>(p.c + y * p.n + x) = four;
      }
    }
  }

 private:
  const int row_ = Place::row(), col_ = Place::column();
  float sums_[kOwn][kOwn] = {};
};
