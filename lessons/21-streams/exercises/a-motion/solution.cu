#include <cstring>

#include "device_buffer.cuh"

constexpr int kThreads = 128;
constexpr int kStreams = 3;  // One can upload while another computes and the third downloads.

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

  int* pinned = nullptr;
  CUDA_CHECK(cudaMallocHost(&pinned, frames * frame_bytes));
  std::memcpy(pinned, video, frames * frame_bytes);
  DeviceBuffer<int> device_frames(kStreams * pixels);
  cudaStream_t streams[kStreams];
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));

  for (int frame = 0; frame < frames; ++frame) {
    // Each stream has room for one frame, and its own order makes reusing that room safe.
    const int turn = frame % kStreams;
    cudaStream_t stream = streams[turn];
    int* on_device = device_frames.data() + turn * pixels;
    int* on_host = pinned + frame * pixels;
    CUDA_CHECK(cudaMemcpyAsync(on_device, on_host, frame_bytes, cudaMemcpyHostToDevice, stream));
    subtract<<<blocks, kThreads, 0, stream>>>(on_device, device_background.data(), pixels);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpyAsync(on_host, on_device, frame_bytes, cudaMemcpyDeviceToHost, stream));
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  std::memcpy(motion, pinned, frames * frame_bytes);

  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFreeHost(pinned));
}
