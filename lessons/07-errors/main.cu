// Lesson 07: look up prices, and notice everything that can go wrong. The programs in broken/ provoke the errors.
// Build: nvcc -std=c++17 -arch=native main.cu -o errors

#include <cassert>
#include <cstddef>
#include <optional>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"

constexpr int kThreads = 128;

// [kernel]
__global__ void look_up(const int* prices, int price_count, const int* items, int* bill, int count, int* bad_item) {
  assert(blockDim.y == 1 && gridDim.y == 1);  // A launch of another shape is the programmer's mistake.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;

  const int item = items[i];
  if (item < 0 || item >= price_count) {  // An unknown item is the customer's mistake.
    *bad_item = 1;
    return;
  }
  bill[i] = prices[item];
}
// [/kernel]

// [host]
// The price of each item, or nothing if an item is not in the list.
std::optional<std::vector<int>> make_bill(const std::vector<int>& prices, const std::vector<int>& items) {
  if (items.empty()) return std::vector<int>{};
  const int count = static_cast<int>(items.size());
  const DeviceBuffer<int> device_prices(prices);
  const DeviceBuffer<int> device_items(items);
  DeviceBuffer<int> bad_item(std::vector<int>{0});
  DeviceBuffer<int> bill(items.size());
  bill.poison();

  look_up<<<(count + kThreads - 1) / kThreads, kThreads>>>(device_prices.data(), static_cast<int>(prices.size()),
                                                           device_items.data(), bill.data(), count, bad_item.data());
  CUDA_CHECK(cudaGetLastError());                       // 1. Did it start?
  CUDA_CHECK(cudaDeviceSynchronize());                  // 2. Did it finish?
  if (bad_item.to_host()[0] != 0) return std::nullopt;  // 3. Did it accept the data?
  return bill.to_host();
}
// [/host]

constexpr int kPriceCount = 50;

bool bills_correctly(const char* label, const std::vector<int>& prices, std::size_t count) {
  const std::vector<int> items = random_ints(count, 0, kPriceCount - 1, /*seed=*/2);
  std::vector<int> expected;
  for (const int item : items) expected.push_back(prices.at(item));
  return check_equal(label, make_bill(prices, items).value_or(std::vector<int>{}), expected);
}

bool refuses(const char* label, const std::vector<int>& prices, int unknown_item) {
  std::vector<int> items = random_ints(kThreads + 1, 0, kPriceCount - 1, /*seed=*/3);
  items.back() = unknown_item;
  return check_that(label, !make_bill(prices, items).has_value());
}

// [check]
int main() {
  const std::vector<int> prices = random_ints(kPriceCount, 1, 999, /*seed=*/1);
  bool ok = bills_correctly("a bill of 1 item", prices, 1);
  ok &= bills_correctly("a bill of 129 items", prices, 129);
  ok &= refuses("item -1 is refused", prices, -1);
  ok &= refuses("item 50 is refused", prices, kPriceCount);
  ok &= bills_correctly("the GPU still works afterwards", prices, 1009);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
// [/check]
