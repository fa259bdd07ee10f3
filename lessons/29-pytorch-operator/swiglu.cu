// SwiGLU and its gradient, element by element.

#include "swiglu.hpp"

namespace {

constexpr int kThreads = 256;
constexpr int kPerThread = 4;
constexpr int kPerBlock = kThreads * kPerThread;

unsigned blocks_for(std::int64_t count) { return static_cast<unsigned>((count + kPerBlock - 1) / kPerBlock); }

// [forward]
template <typename T>
__device__ T sigmoid(T x) {
  return 1 / (1 + exp(-x));
}

template <typename T>
__global__ void swiglu_forward(const T* a, const T* b, T* y, std::int64_t count) {
  const std::int64_t first = std::int64_t{blockIdx.x} * kPerBlock + threadIdx.x;
  T my_a[kPerThread], my_b[kPerThread];
  for (int n = 0; n < kPerThread; ++n) {  // All the reads start before any of them is waited for.
    const std::int64_t i = first + n * kThreads;
    my_a[n] = i < count ? a[i] : 0;
    my_b[n] = i < count ? b[i] : 0;
  }
  for (int n = 0; n < kPerThread; ++n) {
    const std::int64_t i = first + n * kThreads;
    if (i < count) y[i] = my_a[n] * sigmoid(my_a[n]) * my_b[n];
  }
}
// [/forward]

// [backward]
template <typename T>
__global__ void swiglu_backward(const T* grad_y, const T* a, const T* b, T* grad_a, T* grad_b, std::int64_t count) {
  for (int n = 0; n < kPerThread; ++n) {
    const std::int64_t i = std::int64_t{blockIdx.x} * kPerBlock + n * kThreads + threadIdx.x;
    if (i >= count) return;
    const T x = a[i], gated = b[i], incoming = grad_y[i];
    const T s = sigmoid(x);
    grad_a[i] = incoming * gated * (s + x * s * (1 - s));
    grad_b[i] = incoming * x * s;
  }
}
// [/backward]

}  // namespace

// [launch]
template <typename T>
cudaError_t launch_forward(const T* a, const T* b, T* y, std::int64_t count, cudaStream_t stream) {
  if (count == 0) return cudaSuccess;  // A tensor may be empty, and a grid may not.
  swiglu_forward<<<blocks_for(count), kThreads, 0, stream>>>(a, b, y, count);
  return cudaGetLastError();
}
// [/launch]

template <typename T>
cudaError_t launch_backward(const T* grad_y, const T* a, const T* b, T* grad_a, T* grad_b, std::int64_t count,
                            cudaStream_t stream) {
  if (count == 0) return cudaSuccess;
  swiglu_backward<<<blocks_for(count), kThreads, 0, stream>>>(grad_y, a, b, grad_a, grad_b, count);
  return cudaGetLastError();
}

// Other files see only the declarations, so the versions that they call are compiled here.
template cudaError_t launch_forward(const float*, const float*, float*, std::int64_t, cudaStream_t);
template cudaError_t launch_forward(const double*, const double*, double*, std::int64_t, cudaStream_t);
template cudaError_t launch_backward(const float*, const float*, const float*, float*, float*, std::int64_t,
                                     cudaStream_t);
template cudaError_t launch_backward(const double*, const double*, const double*, double*, double*, std::int64_t,
                                     cudaStream_t);
