#include <cublas_v2.h>

// y += x * w^T. All three are in device memory, stored row by row:
//   x is batch by inputs, and its rows start x_pitch elements apart
//   w is outputs by inputs
//   y is batch by outputs
cublasStatus_t add_layer(cublasHandle_t handle, const float* x, const float* w, float* y, int batch, int inputs,
                         int outputs, int x_pitch) {
  const float alpha = 1.0F;
  const float beta = 1.0F;  // Keeps what y holds.
  // cuBLAS sees each matrix transposed, so ask for y^T += w * x^T. It sees x^T already, but must turn w back.
  return cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, outputs, batch, inputs, &alpha, w, inputs, x, x_pitch, &beta, y,
                     outputs);
}
