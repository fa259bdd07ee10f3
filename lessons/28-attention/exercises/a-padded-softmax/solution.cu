#include <cfloat>

// The check launches one block of this many threads for each row.
constexpr int kThreads = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// Each row has room for `width` scores, of which the first lengths[row] are real.
__global__ void softmax_padded(const float* scores, const int* lengths, float* weights, int width) {
  const float* row = scores + blockIdx.x * width;
  float* out = weights + blockIdx.x * width;
  const int length = lengths[blockIdx.x];

  float top = -FLT_MAX;
  for (int i = threadIdx.x; i < length; i += kThreads) top = fmaxf(top, row[i]);
  for (int mask = 16; mask > 0; mask /= 2) top = fmaxf(top, __shfl_xor_sync(kAllLanes, top, mask));

  float sum = 0.0F;
  for (int i = threadIdx.x; i < length; i += kThreads) sum += expf(row[i] - top);
  for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(kAllLanes, sum, mask);

  // An empty row has a sum of 0, but never divides by it.
  for (int i = threadIdx.x; i < width; i += kThreads) out[i] = i < length ? expf(row[i] - top) / sum : 0.0F;
}
