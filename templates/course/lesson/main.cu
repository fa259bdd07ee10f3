#include <numeric>
#include <vector>

#include "check.cuh"
#include "compare.hpp"
#include "device_buffer.cuh"

__global__ void write_indices(int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

int main() {
  constexpr int kCount = 100, kThreads = 32;
  DeviceBuffer<int> out(kCount);
  out.poison();
  write_indices<<<(kCount + kThreads - 1) / kThreads, kThreads>>>(out.data(), kCount);
  CUDA_CHECK(cudaGetLastError());

  std::vector<int> expected(kCount);
  std::iota(expected.begin(), expected.end(), 0);
  return check_equal("indices", out.to_host(), expected) ? 0 : 1;
}
