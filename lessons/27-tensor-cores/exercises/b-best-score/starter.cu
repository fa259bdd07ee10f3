#include <cuda_bf16.h>

#include <cfloat>

using Bf16 = __nv_bfloat16;

constexpr int kDim = 16;  // The numbers in a query or an item.

// sums (16 x 8) += A (16 x 16) * B (16 x 8)
__device__ void mma(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9},"
      " {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// Two neighbouring numbers of a row, in one register, or zeros if there is no such row. `column` must be even.
__device__ unsigned pair_at(const Bf16* matrix, int rows, int row, int column) {
  return row < rows ? *reinterpret_cast<const unsigned*>(matrix + row * kDim + column) : 0;
}

// best[q] is the greatest dot product of query q with any item. A block is one warp, and takes 16 queries.
__global__ void best_scores(const Bf16* queries, const Bf16* items, float* best, int query_count, int item_count) {
  // TODO: score the block's queries against 8 items at a time, and keep each query's maximum.
}
