#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int kSensors = 16;

// A block is one warp, and takes recording blockIdx.x: `length` rows of kSensors readings.
// Its result is kSensors by kSensors. Both arrays hold one recording's part after another's.
__global__ void correlate(const __half* readings, float* products, int length) {
  constexpr int kDepth = 16;
  __shared__ __align__(32) __half slice[kDepth * kSensors];
  const __half* recording = readings + blockIdx.x * length * kSensors;

  // The same memory is X when read by rows, and X^T when read by columns.
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::col_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0F);

  for (int start = 0; start < length; start += kDepth) {
    for (int at = threadIdx.x; at < kDepth * kSensors; at += 32) {
      slice[at] = start + at / kSensors < length ? recording[start * kSensors + at] : __float2half(0.0F);
    }
    __syncthreads();
    wmma::load_matrix_sync(a, slice, kSensors);
    wmma::load_matrix_sync(b, slice, kSensors);
    wmma::mma_sync(sums, a, b, sums);
    __syncthreads();
  }
  wmma::store_matrix_sync(products + blockIdx.x * kSensors * kSensors, sums, kSensors, wmma::mem_row_major);
}
