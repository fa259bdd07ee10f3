// Each thing that a judge can ask of the host.
#include <cstring>

#include "check.cuh"

__global__ void scale(float* values, float factor) { values[threadIdx.x] *= factor; }
__global__ void greet(int n) { printf("n is %d\n", n); }

// Half of the values go through pinned memory and two streams, then all through managed memory and a graph.
cudaError_t work(float* values, int n, float factor) {
  const int half = n / 2;
  const size_t bytes = half * sizeof(float);
  float *pinned, *device, *managed;
  CUDA_CHECK(cudaMallocHost(&pinned, 2 * bytes));
  CUDA_CHECK(cudaMalloc(&device, 2 * bytes));
  CUDA_CHECK(cudaMallocManaged(&managed, 2 * bytes));
  std::memcpy(pinned, values, 2 * bytes);
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i) {
    CUDA_CHECK(cudaStreamCreate(&streams[i]));
    CUDA_CHECK(cudaMemcpyAsync(device + i * half, pinned + i * half, bytes, cudaMemcpyHostToDevice, streams[i]));
    scale<<<1, half, 0, streams[i]>>>(device + i * half, factor);
    CUDA_CHECK(cudaMemcpyAsync(pinned + i * half, device + i * half, bytes, cudaMemcpyDeviceToHost, streams[i]));
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  std::memcpy(managed, pinned, 2 * bytes);

  cudaGraph_t graph;
  cudaGraphExec_t instance;
  CUDA_CHECK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
  scale<<<1, n, 0, streams[0]>>>(managed, factor);
  CUDA_CHECK(cudaStreamEndCapture(streams[0], &graph));
  CUDA_CHECK(cudaGraphInstantiate(&instance, graph, 0));
  for (int i = 0; i < 3; ++i) CUDA_CHECK(cudaGraphLaunch(instance, streams[0]));
  greet<<<1, 1, 0, streams[0]>>>(n);
  CUDA_CHECK(cudaDeviceSynchronize());
  std::memcpy(values, managed, 2 * bytes);
  CUDA_CHECK(cudaFreeHost(pinned));
  CUDA_CHECK(cudaFree(device));
  CUDA_CHECK(cudaFree(managed));
  return cudaSetDevice(99);
}
