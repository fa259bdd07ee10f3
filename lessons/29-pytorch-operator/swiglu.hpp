// Launches the kernels. It includes nothing of PyTorch's, so they compile quickly and can be tested alone.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

// [launchers]
// T is float or double. Every pointer is the device address of `count` values.
// y = a * sigmoid(a) * b
template <typename T>
cudaError_t launch_forward(const T* a, const T* b, T* y, std::int64_t count, cudaStream_t stream);

// From the gradient of y, those of a and b.
template <typename T>
cudaError_t launch_backward(const T* grad_y, const T* a, const T* b, T* grad_a, T* grad_b, std::int64_t count,
                            cudaStream_t stream);
// [/launchers]
