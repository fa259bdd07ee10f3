// cuBLAS's multiplies on row-major matrices. cuBLAS is column-major, so it is asked for the transposed product.
#pragma once

#include <cublas_v2.h>
#include <cuda_bf16.h>

#include <cstdio>
#include <cstdlib>

// C is m x n, and each of its elements is a sum of k products.
struct Sizes {
  int m, n, k;
};

class CublasPeers {
 public:
  CublasPeers() {
    check(cublasCreate(&handle_));
    // Partial sums stay in FP32 even where cuBLAS splits k.
    check(cublasSetMathMode(handle_, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  }
  CublasPeers(const CublasPeers&) = delete;
  CublasPeers& operator=(const CublasPeers&) = delete;
  ~CublasPeers() { check(cublasDestroy(handle_)); }

  // B is k x n. The default math mode does not use TF32.
  void multiply(const float* a, const float* b, float* c, Sizes s) {
    check(cublasSgemm(handle_, CUBLAS_OP_N, CUBLAS_OP_N, s.n, s.m, s.k, &one_, b, s.n, a, s.k, &zero_, c, s.n));
  }

  // B is stored transposed, n x k.
  void multiply(const __nv_bfloat16* a, const __nv_bfloat16* b, __nv_bfloat16* c, Sizes s) {
    check(cublasGemmEx(handle_, CUBLAS_OP_T, CUBLAS_OP_N, s.n, s.m, s.k, &one_, b, CUDA_R_16BF, s.k, a, CUDA_R_16BF,
                       s.k, &zero_, c, CUDA_R_16BF, s.n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  }

 private:
  static void check(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    std::fprintf(stderr, "cuBLAS failed: %s\n", cublasGetStatusString(status));
    std::exit(EXIT_FAILURE);
  }

  cublasHandle_t handle_{};
  const float one_ = 1, zero_ = 0;
};
