// Lesson 25: sort with Thrust, add up with CUB and multiply with cuBLAS, instead of writing the kernels.
// Build: nvcc -std=c++17 -arch=native main.cu -lcublas -o libraries

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"
#include "with_cublas.cuh"

// Thrust and CUB take most of the compile time. -D CUBLAS_ONLY leaves them out.
#ifndef CUBLAS_ONLY
#include "with_cub.cuh"
#include "with_thrust.cuh"

bool check_thrust_and_cub(int rows, int width) {
  const int count = rows * width;
  const std::vector<int> values = random_ints(count, -1000, 1000, /*seed=*/1);
  std::vector<int> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  std::vector<int> row_totals(rows, 0);
  for (int i = 0; i < count; ++i) row_totals[i / width] += values[i];

  const DeviceBuffer<int> matrix(values);
  DeviceBuffer<int> total(1);
  DeviceBuffer<int> totals(rows);
  total.poison();
  totals.poison();
  Summer summer(count);
  summer.sum(matrix.data(), total.data());
  sum_rows<<<rows, kThreads>>>(matrix.data(), width, totals.data());
  CUDA_CHECK(cudaGetLastError());

  std::printf("%d x %d ints\n", rows, width);
  bool ok = check_equal("thrust::sort", sorted_by_thrust(values), sorted);
  ok &= check_equal("cub::DeviceReduce", total.to_host(), {std::accumulate(values.begin(), values.end(), 0)});
  ok &= check_equal("cub::BlockReduce", totals.to_host(), row_totals);
  return ok;
}

void time_thrust_and_cub() {
  constexpr int kCount = 1 << 26;
  const std::vector<int> values = random_ints(kCount, -1000, 1000, /*seed=*/1);
  const DeviceBuffer<int> input(values);
  DeviceBuffer<int> total(1);
  Summer summer(kCount);
  print_time("sum, scratch kept", input.bytes(), [&] { summer.sum(input.data(), total.data()); });
  print_time("sum, scratch allocated", input.bytes(), [&] { Summer(kCount).sum(input.data(), total.data()); });

  thrust::device_vector<int> keys(values.begin(), values.end());
  print_time("copy and sort", 0, [&] {
    // [raw]
    int* address = thrust::raw_pointer_cast(keys.data());
    // [/raw]
    CUDA_CHECK(cudaMemcpy(address, input.data(), input.bytes(), cudaMemcpyDeviceToDevice));  // Unsorted again.
    thrust::sort(keys.begin(), keys.end());
  });
}
#endif

bool check_multiply(cublasHandle_t handle, int m, int n, int k) {
  const std::vector<float> a = random_floats(m * k, /*seed=*/2);
  const std::vector<float> b = random_floats(k * n, /*seed=*/3);
  std::vector<double> expected(m * n, 0.0);
  for (int row = 0; row < m; ++row) {
    for (int col = 0; col < n; ++col) {
      for (int i = 0; i < k; ++i) expected[row * n + col] += double{a[row * k + i]} * b[i * n + col];
    }
  }

  const DeviceBuffer<float> device_a(a);
  const DeviceBuffer<float> device_b(b);
  DeviceBuffer<float> device_c(expected.size());
  device_c.poison();
  multiply(handle, device_a.data(), device_b.data(), device_c.data(), m, n, k);
  std::printf("A is %d x %d, B is %d x %d\n", m, k, k, n);
  return check_close("cublasSgemm", device_c.to_host(), expected, Tolerance{/*absolute=*/1e-6 * k});
}

void time_multiply(cublasHandle_t handle) {
  constexpr int kSide = 4096;
  const DeviceBuffer<float> a(random_floats(kSide * kSide, /*seed=*/2));
  const DeviceBuffer<float> b(random_floats(kSide * kSide, /*seed=*/3));
  DeviceBuffer<float> c(kSide * kSide);
  print_time("multiply", 0, [&] { multiply(handle, a.data(), b.data(), c.data(), kSide, kSide, kSide); });
}

int main() {
  bool ok = true;
#ifndef CUBLAS_ONLY
  ok &= check_thrust_and_cub(1, 1);
  ok &= check_thrust_and_cub(67, kThreads + 1);
  if (!on_emulator()) time_thrust_and_cub();
#endif

  // [handle]
  cublasHandle_t handle = nullptr;
  CUBLAS_CHECK(cublasCreate(&handle));
  ok &= check_multiply(handle, 1, 1, 1);
  ok &= check_multiply(handle, 17, 17, 17);
  ok &= check_multiply(handle, 131, 67, 101);
  if (!on_emulator()) time_multiply(handle);
  CUBLAS_CHECK(cublasDestroy(handle));
  // [/handle]
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
