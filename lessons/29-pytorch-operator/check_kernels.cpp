// Lesson 29: checks the operator's kernels without PyTorch. check_operator.py checks the whole operator.
// Build: nvcc -std=c++17 -arch=native check_kernels.cpp swiglu.cu -o check-kernels

#include <cmath>
#include <cstdio>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "swiglu.hpp"

double swiglu_on_cpu(double a, double b) { return a / (1 + std::exp(-a)) * b; }

template <typename T>
std::vector<T> random_values(int count, float limit, int seed) {
  std::vector<T> values;
  for (const float value : random_floats(count, seed)) values.push_back(value * limit);
  return values;
}

template <typename T>
bool check_kernels(const char* type, int count, Tolerance tolerance) {
  const std::vector<T> a = random_values<T>(count, 6.0F, /*seed=*/1);
  const std::vector<T> b = random_values<T>(count, 1.0F, /*seed=*/2);
  const std::vector<T> grad_y = random_values<T>(count, 1.0F, /*seed=*/3);

  // [slopes]
  // The slopes are measured, not derived, so a slip in the kernel's calculus cannot be repeated here.
  constexpr double kStep = 1e-5;
  std::vector<double> y, grad_a, grad_b;
  for (int i = 0; i < count; ++i) {
    y.push_back(swiglu_on_cpu(a[i], b[i]));
    grad_a.push_back(grad_y[i] * (swiglu_on_cpu(a[i] + kStep, b[i]) - swiglu_on_cpu(a[i] - kStep, b[i])) / (2 * kStep));
    grad_b.push_back(grad_y[i] * (swiglu_on_cpu(a[i], b[i] + kStep) - swiglu_on_cpu(a[i], b[i] - kStep)) / (2 * kStep));
  }
  // [/slopes]

  const DeviceBuffer<T> device_a(a), device_b(b), device_grad_y(grad_y);
  DeviceBuffer<T> device_y(count), device_grad_a(count), device_grad_b(count);
  for (DeviceBuffer<T>* output : {&device_y, &device_grad_a, &device_grad_b}) output->poison();
  CUDA_CHECK(launch_forward(device_a.data(), device_b.data(), device_y.data(), count, nullptr));
  CUDA_CHECK(launch_backward(device_grad_y.data(), device_a.data(), device_b.data(), device_grad_a.data(),
                             device_grad_b.data(), count, nullptr));

  std::printf("%d of type %s\n", count, type);
  bool ok = check_close("y", device_y.to_host(), y, tolerance);
  ok &= check_close("gradient of a", device_grad_a.to_host(), grad_a, tolerance);
  ok &= check_close("gradient of b", device_grad_b.to_host(), grad_b, tolerance);
  return ok;
}

int main() {
  bool ok = check_kernels<float>("float", 1, Tolerance{/*absolute=*/1e-5});
  ok &= check_kernels<float>("float", 1025, Tolerance{/*absolute=*/1e-5});
  ok &= check_kernels<double>("double", 2053, Tolerance{/*absolute=*/1e-9});
  ok &= check_that("no elements", launch_forward<float>(nullptr, nullptr, nullptr, 0, nullptr) == cudaSuccess);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
