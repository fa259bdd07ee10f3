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
  // Of each 8 x 8 matrix, a lane holds two neighbours in one row.
  const int row = threadIdx.x / 4;
  const int column = threadIdx.x % 4 * 2;
  const int upper = blockIdx.x * 16 + row;
  const int lower = upper + 8;
  unsigned a[4];
  a[0] = pair_at(queries, query_count, upper, column);
  a[1] = pair_at(queries, query_count, lower, column);
  a[2] = pair_at(queries, query_count, upper, column + 8);
  a[3] = pair_at(queries, query_count, lower, column + 8);

  float upper_best = -FLT_MAX;
  float lower_best = -FLT_MAX;
  for (int first = 0; first < item_count; first += 8) {
    const unsigned b0 = pair_at(items, item_count, first + row, column);
    const unsigned b1 = pair_at(items, item_count, first + row, column + 8);
    float scores[4] = {};
    mma(scores, a, b0, b1);
    for (int i = 0; i < 2; ++i) {
      if (first + column + i >= item_count) continue;  // Padding scores 0, which would beat a negative best.
      upper_best = fmaxf(upper_best, scores[i]);
      lower_best = fmaxf(lower_best, scores[2 + i]);
    }
  }

  // Four neighbouring lanes share each row.
  for (int mask = 1; mask < 4; mask *= 2) {
    upper_best = fmaxf(upper_best, __shfl_xor_sync(0xffffffff, upper_best, mask));
    lower_best = fmaxf(lower_best, __shfl_xor_sync(0xffffffff, lower_best, mask));
  }
  if (column == 0 && upper < query_count) best[upper] = upper_best;
  if (column == 0 && lower < query_count) best[lower] = lower_best;
}
