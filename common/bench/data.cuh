// Random inputs and the comparison of results, both on the GPU, since the arrays are too large to copy about.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../compare.hpp"
#include "../device_buffer.cuh"

namespace bench {

constexpr unsigned kHelperThreads = 256;

inline unsigned helper_blocks(std::size_t count) {
  return static_cast<unsigned>((count + kHelperThreads - 1) / kHelperThreads);
}

// A shape turns a uniform number in [0, 1) into an element.
struct Signed {
  __device__ float operator()(float uniform) const { return 2 * uniform - 1; }
};

// -3, -1, 1 or 3. Their sums stay far below 2^24, so they are exact in any order, and one lost element shows.
struct SmallOdd {
  __device__ float operator()(float uniform) const { return 2 * floorf(4 * uniform) - 3; }
};

template <typename T, typename Shape>
__global__ void fill_random(T* out, std::size_t count, std::uint64_t seed, Shape shape) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  std::uint64_t bits = (i + (seed << 40)) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  if (i < count) out[i] = T(shape((bits >> 40) * 0x1p-24f));
}

template <typename T, typename Shape = Signed>
DeviceBuffer<T> random_buffer(std::size_t count, Shape shape = {}) {
  static std::uint64_t seed = 0;
  DeviceBuffer<T> buffer(count);
  fill_random<<<helper_blocks(count), kHelperThreads>>>(buffer.data(), count, ++seed, shape);
  CUDA_CHECK(cudaGetLastError());
  return buffer;
}

// Room for a result, and a margin behind it in which a stray write shows.
template <typename T>
DeviceBuffer<T> output_buffer(std::size_t count) {
  return DeviceBuffer<T>(count + 65536);
}

template <typename T>
__global__ void compare_elements(const T* actual, std::size_t room, const T* expected, std::size_t count,
                                 Tolerance tolerance, unsigned* wrong) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  bool right = true;
  if (i < count) {
    const double want = static_cast<double>(expected[i]);
    right = fabs(static_cast<double>(actual[i]) - want) <= tolerance.absolute + tolerance.relative * fabs(want);
  } else if (i < room) {
    for (unsigned byte = 0; byte < sizeof(T); ++byte) {
      right &= reinterpret_cast<const std::uint8_t*>(actual + i)[byte] == 0xff;
    }
  }
  if (!right) atomicAdd(wrong, 1);
}

// The elements that differ, and those of the margin that are no longer poisoned. NaN is never close to anything.
template <typename T>
unsigned count_wrong(const DeviceBuffer<T>& actual, const DeviceBuffer<T>& expected, Tolerance tolerance) {
  DeviceBuffer<unsigned> wrong(std::vector<unsigned>{0});
  compare_elements<<<helper_blocks(actual.size()), kHelperThreads>>>(actual.data(), actual.size(), expected.data(),
                                                                     expected.size(), tolerance, wrong.data());
  CUDA_CHECK(cudaGetLastError());
  return wrong.to_host()[0];
}

}  // namespace bench
