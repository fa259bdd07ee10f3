#include "device_buffer.cuh"
#include "roots.cuh"

__device__ int digit_sum(int number) {
  int sum = 0;
  for (; number != 0; number /= 10) sum += number % 10;
  return sum;
}

__global__ void find_roots(const int* numbers, int* roots, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) roots[i] = digital_root(numbers[i]);
}

std::vector<int> digital_roots(const std::vector<int>& numbers) {
  constexpr int kThreads = 64;
  const int count = static_cast<int>(numbers.size());
  const DeviceBuffer<int> device_numbers(numbers);
  DeviceBuffer<int> device_roots(count);
  find_roots<<<(count + kThreads - 1) / kThreads, kThreads>>>(device_numbers.data(), device_roots.data(), count);
  CUDA_CHECK(cudaGetLastError());
  return device_roots.to_host();
}
