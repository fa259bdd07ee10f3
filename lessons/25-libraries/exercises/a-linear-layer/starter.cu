#include <cublas_v2.h>

// y += x * w^T. All three are in device memory, stored row by row:
//   x is batch by inputs, and its rows start x_pitch elements apart
//   w is outputs by inputs
//   y is batch by outputs
cublasStatus_t add_layer(cublasHandle_t handle, const float* x, const float* w, float* y, int batch, int inputs,
                         int outputs, int x_pitch) {
  // TODO: one call of cuBLAS. Return its status.
  return CUBLAS_STATUS_SUCCESS;
}
