#include "check.cuh"

constexpr int kThreads = 128;
constexpr int kSlots = 2;

__global__ void add_frame(const int* frame, int* sums, int pixels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < pixels) sums[i] += frame[i];
}

// Adds every frame of `video`, which is pinned, to `sums`. That and `slots`, room for two frames, are on the device.
void stack_frames(const int* video, int* slots, int* sums, int frames, int pixels) {
  cudaStream_t uploads = nullptr;
  cudaStream_t kernels = nullptr;
  CUDA_CHECK(cudaStreamCreate(&uploads));
  CUDA_CHECK(cudaStreamCreate(&kernels));
  cudaEvent_t filled[kSlots];
  for (cudaEvent_t& event : filled) CUDA_CHECK(cudaEventCreate(&event));

  const int blocks = (pixels + kThreads - 1) / kThreads;
  for (int frame = 0; frame < frames; ++frame) {
    const int slot = frame % kSlots;
    int* room = slots + slot * pixels;
    CUDA_CHECK(cudaMemcpyAsync(room, video + frame * pixels, pixels * sizeof(int), cudaMemcpyHostToDevice, uploads));
    CUDA_CHECK(cudaEventRecord(filled[slot], uploads));

    CUDA_CHECK(cudaStreamWaitEvent(kernels, filled[slot]));
    add_frame<<<blocks, kThreads, 0, kernels>>>(room, sums, pixels);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaStreamSynchronize(kernels));

  for (cudaEvent_t event : filled) CUDA_CHECK(cudaEventDestroy(event));
  CUDA_CHECK(cudaStreamDestroy(uploads));
  CUDA_CHECK(cudaStreamDestroy(kernels));
}
