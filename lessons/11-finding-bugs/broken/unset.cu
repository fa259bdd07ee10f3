// WRONG ON PURPOSE: the total is never set to 0, and never freed. The answer is usually right all the same.
// Build: nvcc -std=c++17 -arch=native -lineinfo unset.cu -o unset

#include "../../../common/check.cuh"
#include "../../../common/compare.hpp"

// [bug]
__global__ void add_mark(int* total, int mark) { *total += mark; }

int main() {
  int* total = nullptr;
  CUDA_CHECK(cudaMalloc(&total, sizeof(int)));
  add_mark<<<1, 1>>>(total, 60);
  CUDA_CHECK(cudaGetLastError());

  int result = 0;
  CUDA_CHECK(cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost));
  return check_that("the total is 60", result == 60) ? EXIT_SUCCESS : EXIT_FAILURE;
}
// [/bug]
