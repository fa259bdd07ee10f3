#include <cstring>

#include "device_buffer.cuh"

constexpr int kThreads = 128;

__global__ void subtract(int* frame, const int* background, int pixels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < pixels) frame[i] = abs(frame[i] - background[i]);
}

// `video` and `motion` hold `frames` frames, end to end. All three arrays are in pageable host memory.
void find_motion(const int* video, const int* background, int* motion, int frames, int pixels) {
  const size_t frame_bytes = pixels * sizeof(int);
  const int blocks = (pixels + kThreads - 1) / kThreads;
  DeviceBuffer<int> device_background(pixels);
  CUDA_CHECK(cudaMemcpy(device_background.data(), background, frame_bytes, cudaMemcpyHostToDevice));

  DeviceBuffer<int> device_frame(pixels);
  for (int frame = 0; frame < frames; ++frame) {
    CUDA_CHECK(cudaMemcpy(device_frame.data(), video + frame * pixels, frame_bytes, cudaMemcpyHostToDevice));
    subtract<<<blocks, kThreads>>>(device_frame.data(), device_background.data(), pixels);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(motion + frame * pixels, device_frame.data(), frame_bytes, cudaMemcpyDeviceToHost));
  }
}
