// The inside of the library, and the only file that needs nvcc.

#include <cuda_runtime.h>

#include <memory>

#include "smooth.h"

namespace {

constexpr int kBadArgument = -1;  // CUDA's own codes are not negative.
constexpr int kThreads = 256;
constexpr size_t kMostBlocks = 4096;

// [kernel]
__global__ void moving_average(const float* in, float* out, size_t count, size_t radius) {
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride) {
    const size_t first = i < radius ? 0 : i - radius;
    const size_t end = i + radius < count ? i + radius + 1 : count;
    float sum = 0.0F;
    for (size_t j = first; j < end; ++j) sum += in[j];
    out[i] = sum / static_cast<float>(end - first);
  }
}
// [/kernel]

}  // namespace

// [function]
// CUDA_CHECK would end the program, which is not a library's decision. This hands the error to the caller.
#define RETURN_IF_FAILED(call) \
  if (const cudaError_t status = (call); status != cudaSuccess) return status

int smooth(const float* in, float* out, size_t count, int radius) {
  if (count == 0) return 0;
  if (in == nullptr || out == nullptr || radius < 0) return kBadArgument;

  const size_t bytes = count * sizeof(float);
  float* device_in = nullptr;
  RETURN_IF_FAILED(cudaMalloc(&device_in, 2 * bytes));
  const std::unique_ptr<void, cudaError_t (*)(void*)> owner(device_in, cudaFree);  // Frees at every return.
  float* device_out = device_in + count;

  RETURN_IF_FAILED(cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice));
  const size_t wanted = (count + kThreads - 1) / kThreads;
  const auto blocks = static_cast<unsigned>(wanted < kMostBlocks ? wanted : kMostBlocks);
  cudaGetLastError();  // Forgets an error that an earlier call has already returned.
  moving_average<<<blocks, kThreads>>>(device_in, device_out, count, radius);
  RETURN_IF_FAILED(cudaGetLastError());
  return cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost);
}
// [/function]

const char* smooth_error_text(int code) {
  if (code == kBadArgument) return "an array is null, or the radius is negative";
  return cudaGetErrorString(static_cast<cudaError_t>(code));
}
