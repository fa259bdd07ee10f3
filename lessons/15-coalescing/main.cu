// Lesson 15: the same values cost more or less to fetch, depending on how a warp's addresses lie.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o coalescing

#include <cstdio>
#include <string>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"

constexpr int kBlock = 256;
constexpr float kTimeStep = 0.5F;  // Halving is exact, so the CPU and the GPU round alike.

int blocks_for(int threads) { return (threads + kBlock - 1) / kBlock; }

// [gather]
__global__ void gather(const float* in, float* out, int n, int stride) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i * stride];
}
// [/gather]

// [structs]
struct Particle {
  float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void move_structs(Particle* particles, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) particles[i].x += particles[i].vx * kTimeStep;
}
// [/structs]

// [arrays]
struct Particles {
  float *x, *y, *z, *vx, *vy, *vz, *mass, *charge;
};

__global__ void move_arrays(Particles particles, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) particles.x[i] += particles.vx[i] * kTimeStep;
}
// [/arrays]

// [float4]
// Both pointers must be multiples of 16. Launch a thread for every four floats, rounding up.
__global__ void copy_by_four(const float* in, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 4) {
    reinterpret_cast<float4*>(out)[i] = reinterpret_cast<const float4*>(in)[i];
  } else {
    for (int rest = 4 * i; rest < n; ++rest) out[rest] = in[rest];  // The last one to three floats.
  }
}
// [/float4]

bool try_stride(int n, int stride, bool timed) {
  const std::vector<float> values = random_floats(static_cast<std::size_t>(n) * stride, /*seed=*/1);
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = values[i * stride];

  const DeviceBuffer<float> in(values);
  DeviceBuffer<float> out(n);
  out.poison();
  const auto launch = [&] { gather<<<blocks_for(n), kBlock>>>(in.data(), out.data(), n, stride); };
  launch();
  CUDA_CHECK(cudaGetLastError());
  const std::string label = "stride " + std::to_string(stride);
  if (!check_equal(label.c_str(), out.to_host(), expected)) return false;
  if (timed) print_time(label.c_str(), 2 * out.bytes(), launch);
  return true;
}

bool try_layouts(int n, bool timed) {
  const std::vector<float> x = random_floats(n, /*seed=*/2);
  const std::vector<float> vx = random_floats(n, /*seed=*/3);
  std::vector<Particle> host_structs(n);
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) {
    host_structs[i].x = x[i];
    host_structs[i].vx = vx[i];
    expected[i] = x[i] + vx[i] * kTimeStep;
  }

  DeviceBuffer<Particle> structs(host_structs);
  DeviceBuffer<float> device_x(x);
  DeviceBuffer<float> device_vx(vx);
  Particles arrays{};  // The six arrays that we do not use need not even exist.
  arrays.x = device_x.data();
  arrays.vx = device_vx.data();
  const auto launch_structs = [&] { move_structs<<<blocks_for(n), kBlock>>>(structs.data(), n); };
  const auto launch_arrays = [&] { move_arrays<<<blocks_for(n), kBlock>>>(arrays, n); };
  launch_structs();
  launch_arrays();
  CUDA_CHECK(cudaGetLastError());

  std::vector<float> moved;
  for (const Particle& particle : structs.to_host()) moved.push_back(particle.x);
  bool ok = check_equal("array of structs", moved, expected);
  ok &= check_equal("struct of arrays", device_x.to_host(), expected);
  if (ok && timed) {
    print_time("array of structs", 3 * device_x.bytes(), launch_structs);  // Read x and vx, write x.
    print_time("struct of arrays", 3 * device_x.bytes(), launch_arrays);
  }
  return ok;
}

bool try_float4(int n, bool timed) {
  const std::vector<float> values = random_floats(n, /*seed=*/4);
  const DeviceBuffer<float> in(values);
  DeviceBuffer<float> out(n);
  out.poison();
  const auto launch = [&] { copy_by_four<<<blocks_for((n + 3) / 4), kBlock>>>(in.data(), out.data(), n); };
  launch();
  CUDA_CHECK(cudaGetLastError());
  if (!check_equal("float4", out.to_host(), values)) return false;
  if (timed) print_time("float4", 2 * out.bytes(), launch);
  return true;
}

int main() {
  const int full_size = on_emulator() ? 4096 : 1 << 24;
  bool ok = true;
  for (const int n : {full_size, 1, 1031}) {
    std::printf("n = %d\n", n);
    for (const int stride : {1, 2, 4, 8}) ok &= try_stride(n, stride, /*timed=*/n == full_size);
    ok &= try_layouts(n, /*timed=*/n == full_size);
    ok &= try_float4(n, /*timed=*/n == full_size);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
