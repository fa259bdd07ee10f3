// Lesson 11: the mean of each row of a table. This program is right; those in broken/ only seem to be.
// Build: nvcc -std=c++17 -arch=native -g -G main.cu -o finding-bugs

#include <cstdio>
#include <numeric>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"

// [kernel]
constexpr int kThreads = 64;

// One block for each row. Every thread adds up a part of it, and thread 0 adds up the parts.
__global__ void row_means(const int* table, int length, float* means) {
  __shared__ int parts[kThreads];
  const int* row = table + blockIdx.x * length;

  int part = 0;
  for (int i = threadIdx.x; i < length; i += kThreads) part += row[i];
  parts[threadIdx.x] = part;
  __syncthreads();

  if (threadIdx.x != 0) return;
  int total = 0;
  for (int t = 0; t < kThreads; ++t) total += parts[t];
  const float mean = static_cast<float>(total) / length;
  means[blockIdx.x] = mean;
}
// [/kernel]

bool check_rows_of(int length) {
  constexpr int kRows = 3;
  const std::vector<int> table = random_ints(kRows * length, 0, 100, /*seed=*/1);
  std::vector<double> expected;
  for (auto row = table.begin(); row != table.end(); row += length) {
    expected.push_back(std::accumulate(row, row + length, 0.0) / length);
  }

  const DeviceBuffer<int> device_table(table);
  DeviceBuffer<float> means(kRows);
  means.poison();
  row_means<<<kRows, kThreads>>>(device_table.data(), length, means.data());
  CUDA_CHECK(cudaGetLastError());

  char label[40];
  std::snprintf(label, sizeof label, "rows of %d", length);
  return check_close(label, means.to_host(), expected, Tolerance{/*absolute=*/0, /*relative=*/1e-6});
}

int main() {
  bool ok = true;
  for (const int length : {5, 1, kThreads + 1, 1009}) ok &= check_rows_of(length);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
