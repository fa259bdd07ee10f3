// Lesson 14: time a kernel, and find out whether memory or arithmetic holds it back.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o measuring

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"

constexpr int kBlock = 256;
constexpr float kRate = 1.001F;
constexpr float kDeposit = 0.25F;

// The sum of a geometric series, so the reference shares no loop with the kernel.
std::vector<double> grow_on_cpu(const std::vector<float>& balances, int steps) {
  const double factor = std::pow(double{kRate}, steps);
  const double deposits = kDeposit * (factor - 1) / (double{kRate} - 1);
  std::vector<double> result(balances.size());
  for (std::size_t i = 0; i < balances.size(); ++i) result[i] = balances[i] * factor + deposits;
  return result;
}

// [kernel]
// A thread moves 8 bytes, whatever kSteps is, and does 2 * kSteps floating-point operations.
template <int kSteps>
__global__ void grow(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float balance = in[i];
#pragma unroll
  for (int step = 0; step < kSteps; ++step) balance = balance * kRate + kDeposit;
  out[i] = balance;
}
// [/kernel]

template <int kSteps>
void launch_grow(const DeviceBuffer<float>& in, DeviceBuffer<float>& out) {
  const int n = static_cast<int>(in.size());
  grow<kSteps><<<(n + kBlock - 1) / kBlock, kBlock>>>(in.data(), out.data(), n);
  CUDA_CHECK(cudaGetLastError());
}

// [host-clock]
template <typename Work>
void print_host_time(const char* label, bool wait, Work work) {
  CUDA_CHECK(cudaDeviceSynchronize());  // Earlier work must not be counted.
  const auto start = std::chrono::steady_clock::now();
  work();
  if (wait) CUDA_CHECK(cudaDeviceSynchronize());
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("TIME %-28s %9.4f ms\n", label, elapsed.count());
}
// [/host-clock]

void compare_stopwatches(const std::vector<float>& balances) {
  DeviceBuffer<float> in(balances);
  DeviceBuffer<float> out(in.size());
  // [stopwatches]
  const auto work = [&] { launch_grow<1>(in, out); };
  print_host_time("host clock, first launch", /*wait=*/true, work);
  print_host_time("host clock, second launch", /*wait=*/true, work);
  print_host_time("host clock, no waiting", /*wait=*/false, work);
  print_time("events", 2 * in.bytes(), work);
  // [/stopwatches]
  print_time("copy within the GPU", 2 * in.bytes(),
             [&] { CUDA_CHECK(cudaMemcpy(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice)); });
  print_time("copy from the host", in.bytes(),
             [&] { CUDA_CHECK(cudaMemcpy(in.data(), balances.data(), in.bytes(), cudaMemcpyHostToDevice)); });
}

// [measure]
template <int kSteps>
bool measure(const std::vector<float>& balances, bool timed) {
  const DeviceBuffer<float> in(balances);
  DeviceBuffer<float> out(in.size());
  out.poison();
  launch_grow<kSteps>(in, out);
  const std::string label = "grow<" + std::to_string(kSteps) + ">";
  const Tolerance tolerance{/*absolute=*/1e-6 * kSteps, /*relative=*/1e-7 * kSteps};
  if (!check_close(label.c_str(), out.to_host(), grow_on_cpu(balances, kSteps), tolerance)) return false;

  if (timed) {
    const double ms = median_milliseconds([&] { launch_grow<kSteps>(in, out); });
    const double bytes = 2.0 * in.bytes();
    const double flops = 2.0 * kSteps * in.size();
    std::printf("TIME %6.2f flops a byte %8.4f ms %7.0f GB/s %7.0f GFLOP/s\n", flops / bytes, ms, bytes / ms / 1e6,
                flops / ms / 1e6);
  }
  return true;
}
// [/measure]

int main() {
  const int full_size = on_emulator() ? 4096 : 1 << 26;
  bool ok = true;
  for (const int n : {full_size, 1, 257}) {
    const std::vector<float> balances = random_floats(n, /*seed=*/1);
    const bool timed = n == full_size && !on_emulator();
    std::printf("n = %d\n", n);
    if (timed) compare_stopwatches(balances);
    ok &= measure<1>(balances, timed);
    ok &= measure<16>(balances, timed);
    ok &= measure<64>(balances, timed);
    ok &= measure<256>(balances, timed);
    ok &= measure<1024>(balances, timed);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
