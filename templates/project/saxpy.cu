#include <memory>

#include "check.cuh"
#include "saxpy.hpp"

namespace {

constexpr unsigned kBlockSize = 256;

__global__ void saxpy_kernel(float a, const float* x, float* y, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

// Frees its device memory when it goes out of scope, also after an exception.
using DeviceArray = std::unique_ptr<float, cudaError_t (*)(void*)>;

DeviceArray copy_to_device(const std::vector<float>& values) {
  float* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, values.size() * sizeof(float)));
  DeviceArray array(memory, cudaFree);
  CUDA_CHECK(cudaMemcpy(memory, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return array;
}

}  // namespace

std::vector<float> saxpy(float a, const std::vector<float>& x, const std::vector<float>& y) {
  if (x.size() != y.size()) throw std::invalid_argument("saxpy: x and y differ in size");
  const size_t n = x.size();
  if (n == 0) return {};  // A grid of no blocks is an error.
  const DeviceArray device_x = copy_to_device(x);
  const DeviceArray device_y = copy_to_device(y);

  const auto blocks = static_cast<unsigned>((n + kBlockSize - 1) / kBlockSize);
  saxpy_kernel<<<blocks, kBlockSize>>>(a, device_x.get(), device_y.get(), n);
  CUDA_CHECK(cudaGetLastError());       // Did it start?
  CUDA_CHECK(cudaDeviceSynchronize());  // Did it finish?

  std::vector<float> result(n);
  CUDA_CHECK(cudaMemcpy(result.data(), device_y.get(), n * sizeof(float), cudaMemcpyDeviceToHost));
  return result;
}
