// Lesson 10: reverse and sort the rows of a table in place, through shared memory of a fixed and of a chosen size.
// Build: nvcc -std=c++17 -arch=native main.cu -o shared-memory

#include <algorithm>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"

constexpr int kRows = 5;  // Both kernels give each row to one block.

// [reverse]
constexpr int kThreads = 128;

// For rows of at most kThreads values.
__global__ void reverse_rows(int* table, int length) {
  __shared__ int copy[kThreads];
  int* row = table + blockIdx.x * length;
  const int t = threadIdx.x;

  if (t < length) copy[t] = row[t];
  __syncthreads();  // Nobody takes a value until everybody has put one down.
  if (t < length) row[t] = copy[length - 1 - t];
}
// [/reverse]

// [sort]
// The launch must provide `length` ints of shared memory.
__global__ void sort_rows(int* table, int length) {
  extern __shared__ int values[];
  int* row = table + blockIdx.x * length;

  for (int i = threadIdx.x; i < length; i += blockDim.x) values[i] = row[i];
  __syncthreads();

  // A value's place is the number of values that go before it. Equal values keep their order.
  for (int i = threadIdx.x; i < length; i += blockDim.x) {
    const int mine = values[i];
    int place = 0;
    for (int j = 0; j < length; ++j) {
      const int other = values[j];
      if (other < mine || (other == mine && j < i)) ++place;
    }
    row[place] = mine;
  }
}
// [/sort]

bool check_reverse(int length) {
  std::vector<int> table = random_ints(kRows * length, 1, 999, /*seed=*/1);
  DeviceBuffer<int> device_table(table);
  reverse_rows<<<kRows, kThreads>>>(device_table.data(), length);
  CUDA_CHECK(cudaGetLastError());

  for (auto row = table.begin(); row != table.end(); row += length) std::reverse(row, row + length);
  char label[40];
  std::snprintf(label, sizeof label, "reverse rows of %d", length);
  return check_equal(label, device_table.to_host(), table);
}

bool check_sort(int length) {
  std::vector<int> table = random_ints(kRows * length, 1, 99, /*seed=*/2);  // Few choices, so many are equal.
  DeviceBuffer<int> device_table(table);
  // [launch]
  const std::size_t shared_bytes = length * sizeof(int);
  sort_rows<<<kRows, kThreads, shared_bytes>>>(device_table.data(), length);
  CUDA_CHECK(cudaGetLastError());
  // [/launch]

  for (auto row = table.begin(); row != table.end(); row += length) std::sort(row, row + length);
  char label[40];
  std::snprintf(label, sizeof label, "sort rows of %d", length);
  return check_equal(label, device_table.to_host(), table);
}

// [check]
int main() {
  bool ok = true;
  for (const int length : {1, 31, 97, kThreads}) ok &= check_reverse(length);
  for (const int length : {1, 31, kThreads + 1, 401}) ok &= check_sort(length);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
// [/check]
