#include <utility>

#include "device_buffer.cuh"

constexpr int kThreads = 128;

__global__ void next_row(const unsigned* from, unsigned* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i] + (i > 0 ? from[i - 1] : 0);
}

void queue_step(const unsigned* from, unsigned* to, int n, cudaStream_t stream) {
  next_row<<<(n + kThreads - 1) / kThreads, kThreads, 0, stream>>>(from, to, n);
  CUDA_CHECK(cudaGetLastError());
}

// Replaces `row`, which is in host memory, by the row that is `steps` further down.
void descend(unsigned* row, int n, int steps) {
  DeviceBuffer<unsigned> first(n), second(n);
  unsigned* current = first.data();
  unsigned* spare = second.data();
  CUDA_CHECK(cudaMemcpy(current, row, first.bytes(), cudaMemcpyHostToDevice));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));

  for (int step = 0; step < steps; ++step) {
    queue_step(current, spare, n, stream);
    std::swap(current, spare);
  }
  CUDA_CHECK(cudaStreamSynchronize(stream));

  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaMemcpy(row, current, first.bytes(), cudaMemcpyDeviceToHost));
}
