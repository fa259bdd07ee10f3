#include "check.cuh"

__global__ void square(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= values[i];
}

void square_all(int* values, int n) {
  const size_t bytes = n * sizeof(int);
  int* on_device = nullptr;
  CUDA_CHECK(cudaMalloc(&on_device, bytes));
  CUDA_CHECK(cudaMemcpy(on_device, values, bytes, cudaMemcpyHostToDevice));
  square<<<(n + 63) / 64, 64>>>(on_device, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(values, on_device, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(on_device));
}
