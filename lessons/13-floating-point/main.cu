// Lesson 13: why a GPU's floats differ from a CPU's, and how far they may: order, Kahan's sum, FMA and fast math.
// Build: nvcc -std=c++17 -arch=native main.cu -o floating-point

#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"

// [plain]
// For one block. Each thread adds up every blockDim.x-th value.
__global__ void sum_plain(const float* values, int n, float* sums) {
  float sum = 0.0F;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += values[i];
  sums[threadIdx.x] = sum;
}
// [/plain]

// [kahan]
__global__ void sum_kahan(const float* values, int n, float* sums) {
  float sum = 0.0F;
  float lost = 0.0F;  // What the last addition rounded away.
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    const float wanted = values[i] + lost;
    const float next = sum + wanted;
    lost = wanted - (next - sum);  // What we meant to add, less what was really added.
    sum = next;
  }
  sums[threadIdx.x] = sum;
}
// [/kahan]

// [fma]
__global__ void multiply_add(float a, float b, float c, float* results) {
  results[0] = __fadd_rn(__fmul_rn(a, b), c);  // Always rounds twice.
  results[1] = fmaf(a, b, c);                  // Always rounds once.
  results[2] = a * b + c;                      // The compiler chooses.
}
// [/fma]

// [sine]
__global__ void sines(const float* angles, float* accurate, float* fast) {
  accurate[threadIdx.x] = sinf(angles[threadIdx.x]);
  fast[threadIdx.x] = __sinf(angles[threadIdx.x]);
}
// [/sine]

// [two-launches]
float sum_on_gpu(void (*kernel)(const float*, int, float*), const DeviceBuffer<float>& values, int threads) {
  DeviceBuffer<float> parts(threads);
  DeviceBuffer<float> total(1);
  parts.poison();
  total.poison();
  kernel<<<1, threads>>>(values.data(), static_cast<int>(values.size()), parts.data());
  CUDA_CHECK(cudaGetLastError());
  kernel<<<1, 1>>>(parts.data(), threads, total.data());  // One thread adds up the parts.
  CUDA_CHECK(cudaGetLastError());
  return total.to_host()[0];
}
// [/two-launches]

// [tolerance]
constexpr double kRounding = 1.0 / (1 << 24);  // One rounding changes a float by at most this fraction.

// For a sum in which no value goes through more than `additions` additions. `magnitude` is the sum of all |value|.
double sum_tolerance(int additions, double magnitude) { return std::sqrt(additions) * kRounding * magnitude; }
// [/tolerance]

bool check_sum(const char* label, float sum, double expected, double tolerance) {
  char line[100];
  std::snprintf(line, sizeof line, "%-19s %11.3f  error %6.3f  allowed %5.3f", label, sum, sum - expected, tolerance);
  return check_that(line, is_close(sum, expected, Tolerance{tolerance}));
}

bool check_sums() {
  constexpr int kCount = 100'003;
  std::vector<float> values = random_floats(kCount, /*seed=*/1);
  for (float& value : values) value += 2.0F;  // From 1 to 3: all positive, so the magnitude is the sum itself.
  const DeviceBuffer<float> device_values(values);
  const double exact = std::accumulate(values.begin(), values.end(), 0.0);
  std::printf("The sum of %d floats is %.3f\n", kCount, exact);

  const float in_order = std::accumulate(values.begin(), values.end(), 0.0F);
  bool ok = check_sum("CPU, in order", in_order, exact, sum_tolerance(kCount, exact));
  for (const int threads : {32, 256, 1024}) {
    char label[32];
    std::snprintf(label, sizeof label, "GPU, %d threads", threads);
    const double tolerance = sum_tolerance(kCount / threads + threads, exact);
    ok &= check_sum(label, sum_on_gpu(sum_plain, device_values, threads), exact, tolerance);
  }
  // Kahan's error is about two roundings in each of the two launches, however many values there are.
  ok &= check_sum("Kahan, 1024 threads", sum_on_gpu(sum_kahan, device_values, 1024), exact, 4 * kRounding * exact);
  return ok;
}

bool check_multiply_add() {
  constexpr float kSmall = 1.0F / 8192;
  DeviceBuffer<float> results(3);
  results.poison();
  multiply_add<<<1, 1>>>(1.0F + kSmall, 1.0F - kSmall, -1.0F, results.data());
  CUDA_CHECK(cudaGetLastError());
  const std::vector<float> r = results.to_host();
  std::printf("Rounded twice %.3g, once %.3g, as written %.3g\n", r[0], r[1], r[2]);
  return check_that("only the fused multiply-add is exact", r[0] == 0.0F && r[1] == -kSmall * kSmall);
}

bool check_sines() {
  const std::vector<float> angles = {1.0F, 100.0F, 10'000.0F, 1'000'000.0F};
  const DeviceBuffer<float> device_angles(angles);
  DeviceBuffer<float> device_accurate(angles.size());
  DeviceBuffer<float> device_fast(angles.size());
  device_accurate.poison();
  sines<<<1, static_cast<unsigned>(angles.size())>>>(device_angles.data(), device_accurate.data(), device_fast.data());
  CUDA_CHECK(cudaGetLastError());
  const std::vector<float> accurate = device_accurate.to_host();
  const std::vector<float> fast = device_fast.to_host();

  std::vector<double> expected;
  for (std::size_t i = 0; i < angles.size(); ++i) {
    expected.push_back(std::sin(double{angles[i]}));
    std::printf("sin(%7.0f) = %9.6f  sinf %9.6f  __sinf %9.6f\n", angles[i], expected[i], accurate[i], fast[i]);
  }
  // NVIDIA documents two units in the last place for sinf, and a unit is at most two roundings.
  return check_close("sinf", accurate, expected, Tolerance{/*absolute=*/0, /*relative=*/4 * kRounding});
}

int main() {
  bool ok = check_sums();
  ok &= check_multiply_add();
  ok &= check_sines();
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
