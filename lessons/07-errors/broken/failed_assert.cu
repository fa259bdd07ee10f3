// WRONG ON PURPOSE: one item is not in the price list, and an assert in the kernel says so.
// Build: nvcc -std=c++17 -arch=native failed_assert.cu -o failed-assert

#include <cassert>
#include <vector>

#include "../../../common/check.cuh"
#include "../../../common/device_buffer.cuh"

// [assert]
__global__ void look_up(const int* prices, int price_count, const int* items, int* bill) {
  const int item = items[threadIdx.x];
  assert(item >= 0 && item < price_count);
  bill[threadIdx.x] = prices[item];
}

int main() {
  const DeviceBuffer<int> prices(std::vector<int>{10, 20, 30});
  const DeviceBuffer<int> items(std::vector<int>{2, 0, 3, 1});
  DeviceBuffer<int> bill(4);
  look_up<<<1, 4>>>(prices.data(), 3, items.data(), bill.data());
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
// [/assert]
