#include "check.cuh"

// One thread for each element of the table, which is stored row after row.
__global__ void fill_table(const float* left, const float* top, float* table, int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && col < cols) table[row * cols + col] = left[row] * top[col];
}

// All three arrays are in host memory.
void times_table(const float* left, const float* top, float* table, int rows, int cols) {
  const size_t left_bytes = sizeof(float) * rows;
  const size_t top_bytes = sizeof(float) * cols;
  const size_t table_bytes = sizeof(float) * rows * cols;

  float* device_left = nullptr;
  float* device_top = nullptr;
  float* device_table = nullptr;
  CUDA_CHECK(cudaMalloc(&device_left, left_bytes));
  CUDA_CHECK(cudaMalloc(&device_top, top_bytes));
  CUDA_CHECK(cudaMalloc(&device_table, table_bytes));

  CUDA_CHECK(cudaMemcpy(device_left, left, left_bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_top, top, top_bytes, cudaMemcpyHostToDevice));

  // x runs along the columns, so they come first.
  const dim3 block(16, 16);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  fill_table<<<grid, block>>>(device_left, device_top, device_table, rows, cols);
  CUDA_CHECK(cudaGetLastError());

  CUDA_CHECK(cudaMemcpy(table, device_table, table_bytes, cudaMemcpyDeviceToHost));  // Waits for the kernel.

  CUDA_CHECK(cudaFree(device_left));
  CUDA_CHECK(cudaFree(device_top));
  CUDA_CHECK(cudaFree(device_table));
}
