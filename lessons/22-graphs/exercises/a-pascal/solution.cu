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

// A graph keeps its addresses, so it must leave the row where it found it. That takes two steps.
cudaGraphExec_t record_two_steps(unsigned* current, unsigned* spare, int n, cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue_step(current, spare, n, stream);
  queue_step(spare, current, n, stream);
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t executable = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&executable, graph, /*flags=*/0));
  CUDA_CHECK(cudaGraphDestroy(graph));
  return executable;
}

// Replaces `row`, which is in host memory, by the row that is `steps` further down.
void descend(unsigned* row, int n, int steps) {
  DeviceBuffer<unsigned> first(n), second(n);
  unsigned* current = first.data();
  unsigned* spare = second.data();
  CUDA_CHECK(cudaMemcpy(current, row, first.bytes(), cudaMemcpyHostToDevice));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));

  cudaGraphExec_t two_steps = record_two_steps(current, spare, n, stream);
  for (int pair = 0; pair < steps / 2; ++pair) CUDA_CHECK(cudaGraphLaunch(two_steps, stream));
  if (steps % 2 == 1) {
    queue_step(current, spare, n, stream);
    std::swap(current, spare);
  }
  CUDA_CHECK(cudaStreamSynchronize(stream));

  CUDA_CHECK(cudaGraphExecDestroy(two_steps));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaMemcpy(row, current, first.bytes(), cudaMemcpyDeviceToHost));
}
