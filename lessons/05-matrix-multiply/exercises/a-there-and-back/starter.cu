#include "check.cuh"

// One thread for each element of the table, which is stored row after row.
__global__ void fill_table(const float* left, const float* top, float* table, int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && col < cols) table[row * cols + col] = left[row] * top[col];
}

// All three arrays are in host memory.
void times_table(const float* left, const float* top, float* table, int rows, int cols) {
  // TODO: have fill_table do the work on the device. Wrap each CUDA call in CUDA_CHECK.
}
