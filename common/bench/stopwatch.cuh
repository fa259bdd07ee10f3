// Times one run of some work on the GPU, with nothing of its input in the cache.
#pragma once

#include <functional>

#include "card.cuh"
#include "data.cuh"

namespace bench {

// Reads, because writing would leave dirty lines for the timed kernel to pay for. The buffer is all zeros.
static __global__ void evict_cache(int4* zeros, std::size_t count) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < count && zeros[i].x != 0) zeros[i].y = 0;
}

class Stopwatch {
 public:
  Stopwatch() : zeros_(std::size_t{4} * attribute(cudaDevAttrL2CacheSize) / sizeof(int4) + 1) {
    CUDA_CHECK(cudaMemset(zeros_.data(), 0, zeros_.bytes()));
    CUDA_CHECK(cudaEventCreate(&start_));
    CUDA_CHECK(cudaEventCreate(&stop_));
  }

  ~Stopwatch() {
    CUDA_CHECK(cudaEventDestroy(start_));
    CUDA_CHECK(cudaEventDestroy(stop_));
  }

  // The eviction also keeps the GPU busy while the host queues the work, so the host's time is not counted.
  float milliseconds(const std::function<void()>& work) {
    evict_cache<<<helper_blocks(zeros_.size()), kHelperThreads>>>(zeros_.data(), zeros_.size());
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(start_));
    work();
    CUDA_CHECK(cudaEventRecord(stop_));
    CUDA_CHECK(cudaEventSynchronize(stop_));
    CUDA_CHECK(cudaGetLastError());
    float elapsed = 0;
    CUDA_CHECK(cudaEventElapsedTime(&elapsed, start_, stop_));
    return elapsed;
  }

 private:
  DeviceBuffer<int4> zeros_;
  cudaEvent_t start_{}, stop_{};
};

}  // namespace bench
