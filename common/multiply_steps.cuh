// What the two lessons on fast multiplies share: a step, what it needs, and the check of a list of steps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "check.cuh"
#include "compare.hpp"
#include "device_buffer.cuh"
#include "random.hpp"

// [product]
// C (m by n) = A (m by k) * B (k by n), in device memory. Each matrix has fewer than 2^31 elements.
template <typename T>
struct Product {
  int m, n, k;
  const T* a;
  const T* b;
  T* c;
  T* scratch;  // Room for scratch_size(m, k) elements, for a step that wants it.
};
// [/product]

__host__ __device__ constexpr int groups_of(int size, int count) { return (count + size - 1) / size; }
inline std::size_t scratch_size(int m, int k) { return std::size_t{4} * groups_of(4, m) * k; }

// Each of these has all the instructions of those before it.
enum class Target { kAny, kSm80, kSm90, kSm90a };

#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
__device__ Target target_of_device_code = Target::kSm90a;
#elif __CUDA_ARCH__ >= 900
__device__ Target target_of_device_code = Target::kSm90;
#elif __CUDA_ARCH__ >= 800
__device__ Target target_of_device_code = Target::kSm80;
#else
__device__ Target target_of_device_code = Target::kAny;
#endif

// Why code that needs `target` cannot run here, or null if it can. A new card is not enough: built for an older one,
// the kernel is empty.
inline const char* obstacle_to(Target target) {
  Target built_for = Target::kAny;
  CUDA_CHECK(cudaMemcpyFromSymbol(&built_for, target_of_device_code, sizeof built_for));
  if (built_for >= target) return nullptr;
  int device = 0;
  int major = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
  if (target == Target::kSm90a) {
    return major == 9 ? "build with -gencode=arch=compute_90a,code=sm_90a in place of -arch"
                      : "needs compute capability 9.0 exactly, such as an H100";
  }
  if (target == Target::kSm90 && major < 9) return "needs compute capability 9.0 or later";
  if (major < 8) return "needs compute capability 8.0 or later";
  return "built for an older card; use -arch=native, with a toolkit that knows this one";
}

template <typename T>
struct Step {
  const char* name;
  void (*launch)(Product<T>);
  int multiple = 1;  // n and k must be multiples of this.
  Target needs = Target::kAny;
};

// The step that multiplies when `step` is asked to: itself, or the nearest earlier one that takes this shape.
// The first step of a list must take every shape.
template <typename T>
const Step<T>* step_for(const Step<T>* step, int n, int k) {
  while (n % step->multiple != 0 || k % step->multiple != 0) --step;
  return step;
}

// Prints a line for each step that cannot run here.
template <typename T>
void print_skipped(const std::vector<Step<T>>& steps) {
  for (const Step<T>& step : steps) {
    if (const char* obstacle = obstacle_to(step.needs)) std::printf("SKIP %s: %s\n", step.name, obstacle);
  }
}

struct Shape {
  int m, n, k;
};

enum class StorageOfB { kRowByRow, kColumnByColumn };

// Runs each step that can run here on random input, and compares with a product in double precision.
template <typename T>
bool check_steps(const std::vector<Step<T>>& steps, Shape s, StorageOfB storage, Tolerance tolerance) {
  // A tall A repeats its rows, which keeps the reference quick. The period is prime, so no tile can hide behind it.
  const int period = std::min(s.m, 137);
  const std::vector<float> a_values = random_floats(period * s.k, /*seed=*/1);
  const std::vector<float> b_values = random_floats(s.k * s.n, /*seed=*/2);
  std::vector<T> a(s.m * s.k);
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = a_values[i % a_values.size()];
  const std::vector<T> b(b_values.begin(), b_values.end());

  std::vector<double> expected(s.m * s.n, 0.0);
  for (int row = 0; row < period; ++row) {
    for (int col = 0; col < s.n; ++col) {
      for (int i = 0; i < s.k; ++i) {
        const float from_b = b[storage == StorageOfB::kRowByRow ? i * s.n + col : col * s.k + i];
        expected[row * s.n + col] += double{static_cast<float>(a[row * s.k + i])} * from_b;
      }
    }
  }
  for (int i = period * s.n; i < s.m * s.n; ++i) expected[i] = expected[i - period * s.n];

  std::printf("m = %d, n = %d, k = %d\n", s.m, s.n, s.k);
  const DeviceBuffer<T> device_a(a), device_b(b);
  DeviceBuffer<T> c(expected.size()), scratch(scratch_size(s.m, s.k));
  bool ok = true;
  for (const Step<T>& step : steps) {
    if (obstacle_to(step.needs) != nullptr) continue;
    if (const Step<T>* taker = step_for(&step, s.n, s.k); taker != &step) {
      std::printf("     %s hands this shape to %s\n", step.name, taker->name);
      continue;
    }
    c.poison();
    scratch.poison();
    step.launch({s.m, s.n, s.k, device_a.data(), device_b.data(), c.data(), scratch.data()});
    CUDA_CHECK(cudaGetLastError());
    const std::vector<T> result = c.to_host();
    ok &= check_close(step.name, std::vector<float>(result.begin(), result.end()), expected, tolerance);
  }
  return ok;
}
