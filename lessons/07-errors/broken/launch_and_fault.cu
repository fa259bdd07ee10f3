// WRONG ON PURPOSE: a launch that is refused, then a kernel that faults. It prints what each call returns.
// Build: nvcc -std=c++17 -arch=native launch_and_fault.cu -o launch-and-fault

#include <cstdio>
#include <cstdlib>

#include "../../../common/check.cuh"

// [tools]
#define SHOW(call) std::printf("  %-40s %s\n", #call, cudaGetErrorName(call))

__global__ void store_one(int* target) { *target = 1; }
// [/tools]

int main() {
  int* number = nullptr;
  CUDA_CHECK(cudaMalloc(&number, sizeof(int)));

  // [launch]
  std::printf("A block of 2000 threads:\n");
  store_one<<<1, 2000>>>(number);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMemset(number, 0, sizeof(int)));
  // [/launch]

  // [fault]
  std::printf("A null pointer:\n");
  store_one<<<1, 1>>>(nullptr);
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMemset(number, 0, sizeof(int)));
  SHOW(cudaFree(number));
  // [/fault]
  return EXIT_FAILURE;
}
