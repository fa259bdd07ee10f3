#include <cstdlib>

#include "device_buffer.cuh"

__global__ void square(const int* in, int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

void squares(const int* in, int* out, int n) {
  std::vector<int> host(in, in + n);
  DeviceBuffer<int> device_in(host), device_out(n);
  square<<<(n + 63) / 64, 64>>>(device_in.data(), device_out.data(), n);
  CUDA_CHECK(cudaMemcpy(out, device_out.data(), device_out.bytes(), cudaMemcpyDeviceToHost));
}
