// Three ways to upload an array, work on it and download it. Each only queues the work, and the caller waits.
#pragma once

#include <algorithm>
#include <cstddef>

#include "../../common/check.cuh"

constexpr int kBlock = 256;
constexpr int kChunks = 4;

// Stands for real work. It takes a data-centre GPU about as long as copying the values does.
__host__ __device__ inline unsigned scrambled(unsigned x) {
  for (int round = 0; round < 512; ++round) x = (x ^ (x >> 7)) * 0x9e3779b1U;
  return x;
}

__global__ void scramble(unsigned* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = scrambled(values[i]);
}

// [job]
struct Job {
  const unsigned* in;  // On the host.
  unsigned* device;
  unsigned* out;  // On the host.
  int n;

  std::size_t bytes() const { return n * sizeof(unsigned); }

  void upload(cudaStream_t stream) const {
    CUDA_CHECK(cudaMemcpyAsync(device, in, bytes(), cudaMemcpyHostToDevice, stream));
  }
  void compute(cudaStream_t stream) const {
    if (n == 0) return;  // A launch of no blocks is an error.
    scramble<<<(n + kBlock - 1) / kBlock, kBlock, 0, stream>>>(device, n);
    CUDA_CHECK(cudaGetLastError());
  }
  void download(cudaStream_t stream) const {
    CUDA_CHECK(cudaMemcpyAsync(out, device, bytes(), cudaMemcpyDeviceToHost, stream));
  }
};

inline void in_one_stream(const Job& job, cudaStream_t stream) {
  job.upload(stream);
  job.compute(stream);
  job.download(stream);
}
// [/job]

// [chunks]
inline Job chunk_of(const Job& job, int chunk) {
  const int size = (job.n + kChunks - 1) / kChunks;
  const int first = std::min(chunk * size, job.n);
  return {job.in + first, job.device + first, job.out + first, std::min(size, job.n - first)};
}

inline void stream_per_chunk(const Job& job, const cudaStream_t* streams) {
  for (int chunk = 0; chunk < kChunks; ++chunk) in_one_stream(chunk_of(job, chunk), streams[chunk]);
}
// [/chunks]

// [stages]
struct Progress {
  cudaEvent_t uploaded, computed, downloaded;
};

inline void stream_per_stage(const Job& job, const cudaStream_t* streams, const Progress* progress) {
  cudaStream_t uploads = streams[0];
  cudaStream_t kernels = streams[1];
  cudaStream_t downloads = streams[2];
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    const Job part = chunk_of(job, chunk);
    part.upload(uploads);
    CUDA_CHECK(cudaEventRecord(progress[chunk].uploaded, uploads));

    CUDA_CHECK(cudaStreamWaitEvent(kernels, progress[chunk].uploaded));
    part.compute(kernels);
    CUDA_CHECK(cudaEventRecord(progress[chunk].computed, kernels));

    CUDA_CHECK(cudaStreamWaitEvent(downloads, progress[chunk].computed));
    part.download(downloads);
    CUDA_CHECK(cudaEventRecord(progress[chunk].downloaded, downloads));
  }
}
// [/stages]
