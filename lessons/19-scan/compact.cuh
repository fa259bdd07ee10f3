// Compaction: keeps the positive elements of an array, in their order, with no gaps.
#pragma once

#include <vector>

#include "../../common/device_buffer.cuh"
#include "steps.cuh"

// [kernels]
__global__ void mark_positive(const float* in, unsigned count, int* marks) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) marks[i] = in[i] > 0 ? 1 : 0;
}

// kept_so_far is the inclusive scan of the marks.
__global__ void move_positive(const float* in, unsigned count, const int* kept_so_far, float* out) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count && in[i] > 0) out[kept_so_far[i] - 1] = in[i];
}
// [/kernels]

inline DeviceBuffer<float> keep_positive(const DeviceBuffer<float>& in) {
  const int count = static_cast<int>(in.size());
  DeviceBuffer<int> marks(count);
  DeviceBuffer<char> scratch(scratch_bytes(count));
  mark_positive<<<tiles_of(count, kThreads), kThreads>>>(in.data(), count, marks.data());
  CUDA_CHECK(cudaGetLastError());
  scan_tiles(marks.data(), marks.data(), count, scratch.data());

  int kept = 0;  // The scan's last element is the size of the result.
  CUDA_CHECK(cudaMemcpy(&kept, marks.data() + count - 1, sizeof kept, cudaMemcpyDeviceToHost));
  DeviceBuffer<float> out(kept);
  out.poison();
  move_positive<<<tiles_of(count, kThreads), kThreads>>>(in.data(), count, marks.data(), out.data());
  CUDA_CHECK(cudaGetLastError());
  return out;
}
