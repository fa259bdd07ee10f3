// CUB's sum, scan and histogram. Only cub_peers.cu includes CUB, whose headers are slow to compile.
#pragma once

#include <cstdint>

#include "../device_buffer.cuh"

class CubPeers {
 public:
  void sum(const float* in, float* out, int count);
  void inclusive_scan(const float* in, float* out, int count);
  void histogram(const std::uint8_t* in, unsigned* bins, int count);

 private:
  // Allocated once, outside the timing. CUB returns an error if it is too small.
  DeviceBuffer<std::uint8_t> scratch_{std::size_t{64} << 20};
};
