// cuBLAS: linear algebra, compiled by NVIDIA. Link with -lcublas.
#pragma once

#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>

// [check]
#define CUBLAS_CHECK(call) check_cublas((call), __FILE__, __LINE__)

inline void check_cublas(cublasStatus_t status, const char* file, int line) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  std::fprintf(stderr, "%s:%d: cuBLAS failed: %s\n", file, line, cublasGetStatusString(status));
  std::exit(EXIT_FAILURE);
}
// [/check]

// [multiply]
// C (m by n) = A (m by k) * B (k by n), each stored row after row in device memory.
inline void multiply(cublasHandle_t handle, const float* a, const float* b, float* c, int m, int n, int k) {
  const float alpha = 1.0F;
  const float beta = 0.0F;
  // cuBLAS reads column after column, and so sees each matrix transposed. Ask it for C^T = B^T * A^T.
  CUBLAS_CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &alpha, b, n, a, k, &beta, c, n));
}
// [/multiply]
