// WRONG ON PURPOSE: the guard lets one thread too many through. The answer is usually right all the same.
// Build: nvcc -std=c++17 -arch=native -lineinfo overrun.cu -o overrun

#include <vector>

#include "../../../common/check.cuh"
#include "../../../common/compare.hpp"
#include "../../../common/device_buffer.cuh"

// [bug]
__global__ void fill(int* marks, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) marks[i] = 60;
}
// [/bug]

int main() {
  DeviceBuffer<int> marks(100);
  fill<<<2, 64>>>(marks.data(), 100);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  return check_equal("every mark is 60", marks.to_host(), std::vector<int>(100, 60)) ? EXIT_SUCCESS : EXIT_FAILURE;
}
