#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "cub_peers.cuh"

void CubPeers::sum(const float* in, float* out, int count) {
  std::size_t room = scratch_.bytes();
  CUDA_CHECK(cub::DeviceReduce::Sum(scratch_.data(), room, in, out, count));
}

void CubPeers::inclusive_scan(const float* in, float* out, int count) {
  std::size_t room = scratch_.bytes();
  CUDA_CHECK(cub::DeviceScan::InclusiveSum(scratch_.data(), room, in, out, count));
}

void CubPeers::histogram(const std::uint8_t* in, unsigned* bins, int count) {
  std::size_t room = scratch_.bytes();
  CUDA_CHECK(cub::DeviceHistogram::HistogramEven(scratch_.data(), room, in, bins, 257, 0, 256, count));
}
