// Times work on the GPU. The emulator's speed says nothing about a GPU's, so nothing is timed there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>

#include "check.cuh"

// Lessons about speed ask this, and take a small problem on the emulator and a large one on a GPU.
inline bool on_emulator() {
  int device = 0;
  cudaDeviceProp properties{};
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
  return std::strstr(properties.name, "Emulator") != nullptr;
}

// The median time of `work`, which launches kernels or copies in the default stream and may be repeated.
// [median]
template <typename Work>
float median_milliseconds(Work work) {
  constexpr int kRuns = 11;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));

  work();  // The first run also loads the kernel, so it is not counted.
  float times[kRuns];
  for (float& time : times) {
    CUDA_CHECK(cudaEventRecord(start));
    work();
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&time, start, stop));
  }
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
  std::sort(times, times + kRuns);
  return times[kRuns / 2];
}
// [/median]

// Prints the time of `work` and, if `bytes` says how much it reads and writes, its bandwidth.
// On the emulator it prints nothing, and does not call `work`.
template <typename Work>
void print_time(const char* label, std::size_t bytes, Work work) {
  if (on_emulator()) return;
  const float milliseconds = median_milliseconds(work);
  std::printf("TIME %-28s %9.4f ms", label, milliseconds);
  if (bytes > 0) std::printf(" %8.1f GB/s", static_cast<double>(bytes) / milliseconds / 1e6);
  std::printf("\n");
}
