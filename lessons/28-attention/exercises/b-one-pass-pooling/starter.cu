#include <cfloat>

constexpr unsigned kAllLanes = 0xffffffff;

__device__ float warp_sum(float value) {
  for (int mask = 16; mask > 0; mask /= 2) value += __shfl_xor_sync(kAllLanes, value, mask);
  return value;
}

// out[row] is the mean of the row's values, weighted by the softmax of its scores. A block is one warp, and takes a
// row.
__global__ void pool(const float* scores, const float* values, float* out, int width) {
  const float* row_scores = scores + blockIdx.x * width;
  const float* row_values = values + blockIdx.x * width;

  float top = -FLT_MAX;
  for (int i = threadIdx.x; i < width; i += 32) top = fmaxf(top, row_scores[i]);
  for (int mask = 16; mask > 0; mask /= 2) top = fmaxf(top, __shfl_xor_sync(kAllLanes, top, mask));

  float sum = 0.0F;
  for (int i = threadIdx.x; i < width; i += 32) sum += expf(row_scores[i] - top);
  sum = warp_sum(sum);

  float mean = 0.0F;
  for (int i = threadIdx.x; i < width; i += 32) mean += expf(row_scores[i] - top) / sum * row_values[i];
  mean = warp_sum(mean);
  if (threadIdx.x == 0) out[blockIdx.x] = mean;
}
