#include "driver.hpp"
#include "device_buffer.cuh"

void stack_frames(const int* video, int* slots, int* sums, int frames, int pixels);

void driver::run_case(Case& test) {
  const int pixels = test.value<int>("pixels");
  int* video = nullptr;
  CUDA_CHECK(cudaMallocHost(&video, test.bytes("video")));
  std::memcpy(video, test.array<int>("video"), test.bytes("video"));
  DeviceBuffer<int> slots(2 * test.value<std::size_t>("pixels")), sums(pixels);
  CUDA_CHECK(cudaMemset(sums.data(), 0, sums.bytes()));
  CUDA_CHECK(cudaDeviceSynchronize());  // An answer's streams need not wait for the default one.
  stack_frames(video, slots.data(), sums.data(), test.value<int>("frames"), pixels);
  CUDA_CHECK(cudaMemcpy(test.array<int>("sums"), sums.data(), sums.bytes(), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFreeHost(video));
}
