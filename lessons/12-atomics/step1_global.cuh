// Step 1: every byte is one atomic addition to the histogram in global memory.
#pragma once

#include <algorithm>
#include <cstdint>

#include "../../common/check.cuh"

constexpr unsigned kBins = 256;
constexpr unsigned kThreads = 1024;

// [kernel]
__global__ void count_global(const std::uint8_t* in, unsigned count, unsigned* bins) {
  for (unsigned i = blockIdx.x * kThreads + threadIdx.x; i < count; i += gridDim.x * kThreads) {
    atomicAdd(&bins[in[i]], 1);
  }
}
// [/kernel]

using Kernel = void (*)(const std::uint8_t* in, unsigned count, unsigned* bins);

// Every step is launched in this way: with just enough blocks to fill the GPU, or fewer if there is little to do.
// [launch]
inline void histogram(Kernel kernel, const std::uint8_t* in, int count, unsigned* bins) {
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  const int blocks = std::clamp<int>(count / (32 * kThreads), 1, 2 * multiprocessors);
  CUDA_CHECK(cudaMemset(bins, 0, kBins * sizeof(unsigned)));  // The kernels only add.
  kernel<<<blocks, kThreads>>>(in, count, bins);
  CUDA_CHECK(cudaGetLastError());
}
// [/launch]
