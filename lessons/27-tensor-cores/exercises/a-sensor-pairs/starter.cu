#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int kSensors = 16;

// A block is one warp, and takes recording blockIdx.x: `length` rows of kSensors readings.
// Its result is kSensors by kSensors. Both arrays hold one recording's part after another's.
__global__ void correlate(const __half* readings, float* products, int length) {
  // TODO: add up X^T * X in a fragment, 16 rows of X at a time, and store it.
}
