// Thrust: the standard library's algorithms, on the GPU.
#pragma once

// [include]
// A header for each algorithm. Every one costs seconds of compile time, so take only what you call.
#include <thrust/device_vector.h>
#include <thrust/sort.h>
// [/include]

#include <vector>

// [sort]
inline std::vector<int> sorted_by_thrust(const std::vector<int>& values) {
  thrust::device_vector<int> on_device(values.begin(), values.end());  // Allocates, and copies in.
  thrust::sort(on_device.begin(), on_device.end());

  std::vector<int> sorted(values.size());
  thrust::copy(on_device.begin(), on_device.end(), sorted.begin());
  return sorted;
}
// [/sort]
