#include <cfloat>

constexpr unsigned kAllLanes = 0xffffffff;

struct Summary {
  float top;       // The greatest score.
  float sum;       // Of exp(score - top).
  float weighted;  // Of exp(score - top) * value.
};

__device__ Summary merge(Summary a, Summary b) {
  const float top = fmaxf(a.top, b.top);
  const float shrink_a = expf(a.top - top);
  const float shrink_b = expf(b.top - top);
  return {top, a.sum * shrink_a + b.sum * shrink_b, a.weighted * shrink_a + b.weighted * shrink_b};
}

// out[row] is the mean of the row's values, weighted by the softmax of its scores. A block is one warp, and takes a
// row.
__global__ void pool(const float* scores, const float* values, float* out, int width) {
  const float* row_scores = scores + blockIdx.x * width;
  const float* row_values = values + blockIdx.x * width;

  Summary seen{-FLT_MAX, 0.0F, 0.0F};  // Finite, so that two lanes with no scores can be merged.
  for (int i = threadIdx.x; i < width; i += 32) seen = merge(seen, {row_scores[i], 1.0F, row_values[i]});
  for (int mask = 16; mask > 0; mask /= 2) {
    seen = merge(seen, {__shfl_xor_sync(kAllLanes, seen.top, mask), __shfl_xor_sync(kAllLanes, seen.sum, mask),
                        __shfl_xor_sync(kAllLanes, seen.weighted, mask)});
  }
  if (threadIdx.x == 0) out[blockIdx.x] = seen.weighted / seen.sum;
}
