// Lesson 06: add two vectors of any length, with a thread for each element, then with a grid-stride loop.
// Build: nvcc -std=c++17 -arch=native main.cu -o vector-addition

#include <cstddef>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"

// [reference]
std::vector<float> add_on_cpu(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = a[i] + b[i];
  return c;
}
// [/reference]

// [one-each]
__global__ void add_one_each(const float* a, const float* b, float* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  c[i] = a[i] + b[i];
}
// [/one-each]

// [blocks]
constexpr unsigned kThreads = 256;

unsigned blocks_for(std::size_t n) { return static_cast<unsigned>((n + kThreads - 1) / kThreads); }
// [/blocks]

// [grid-stride]
__global__ void add_grid_stride(const float* a, const float* b, float* c, std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = first; i < n; i += stride) c[i] = a[i] + b[i];
}
// [/grid-stride]

using Kernel = void (*)(const float*, const float*, float*, std::size_t);

// [host]
std::vector<float> add_on_gpu(Kernel kernel, unsigned blocks, const std::vector<float>& a,
                              const std::vector<float>& b) {
  const DeviceBuffer<float> device_a(a);
  const DeviceBuffer<float> device_b(b);
  DeviceBuffer<float> device_c(a.size());
  device_c.poison();

  if (blocks > 0) {  // An empty vector needs no blocks, and a launch of none is an error.
    kernel<<<blocks, kThreads>>>(device_a.data(), device_b.data(), device_c.data(), a.size());
    CUDA_CHECK(cudaGetLastError());
  }
  return device_c.to_host();
}  // All three buffers are freed here.
// [/host]

// [wrap]
void show_wrap_around() {
  const unsigned block = 20'000'000;  // The same type as blockIdx.x.
  std::printf("Block %u starts at element %zu, but 32 bits make that %u\n", block, std::size_t{block} * kThreads,
              block * kThreads);
}
// [/wrap]

// [check]
int main() {
  const std::size_t sizes[] = {1024, 0, 1, 257, 100'003};
  bool ok = true;
  for (const std::size_t n : sizes) {
    const std::vector<float> a = random_floats(n, /*seed=*/1);
    const std::vector<float> b = random_floats(n, /*seed=*/2);
    const std::vector<float> expected = add_on_cpu(a, b);

    std::printf("n = %zu, blocks_for(n) = %u\n", n, blocks_for(n));
    ok &= check_equal("one each", add_on_gpu(add_one_each, blocks_for(n), a, b), expected);
    ok &= check_equal("grid stride, 3 blocks", add_on_gpu(add_grid_stride, 3, a, b), expected);
  }
  show_wrap_around();
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
// [/check]
