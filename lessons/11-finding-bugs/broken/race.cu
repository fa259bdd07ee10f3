// WRONG ON PURPOSE: a barrier is missing. The answer is usually right all the same.
// Build: nvcc -std=c++17 -arch=native -lineinfo race.cu -o race

#include <vector>

#include "../../../common/check.cuh"
#include "../../../common/compare.hpp"
#include "../../../common/device_buffer.cuh"

// [bug]
__global__ void swap_neighbours(int* marks) {
  __shared__ int copy[4];
  copy[threadIdx.x] = marks[threadIdx.x];
  marks[threadIdx.x] = copy[threadIdx.x ^ 1];  // 0 and 1 change places, and so do 2 and 3.
}
// [/bug]

int main() {
  DeviceBuffer<int> marks(std::vector<int>{60, 70, 80, 90});
  swap_neighbours<<<1, 4>>>(marks.data());
  CUDA_CHECK(cudaGetLastError());
  return check_equal("neighbours are swapped", marks.to_host(), {70, 60, 90, 80}) ? EXIT_SUCCESS : EXIT_FAILURE;
}
