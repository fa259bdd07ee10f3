// Lesson 23: name the threads that work together, from a few lanes of a warp up to the whole grid.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o cooperative-groups

// [include]
#include <cooperative_groups.h>

namespace cg = cooperative_groups;
// [/include]

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"

constexpr int kBlock = 128;
constexpr int kColumns = 64;

// [tile]
// Every thread of the tile must call this. The one of rank 0 gets the sum.
template <typename Tile>
__device__ int tile_sum(const Tile& tile, int value) {
  for (int offset = tile.size() / 2; offset > 0; offset /= 2) value += tile.shfl_down(value, offset);
  return value;
}

template <int kTileSize>
__global__ void sum_rows(const int* table, int* sums, int rows) {
  const auto tile = cg::tiled_partition<kTileSize>(cg::this_thread_block());
  const int row = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank();
  if (row >= rows) return;  // A whole tile leaves together, so no shuffle misses a thread.

  int sum = 0;
  for (int column = tile.thread_rank(); column < kColumns; column += kTileSize) sum += table[row * kColumns + column];
  sum = tile_sum(tile, sum);
  if (tile.thread_rank() == 0) sums[row] = sum;
}
// [/tile]

// [grid]
// One phase of lesson 22's sort, for a grid of any size.
__device__ void order_pairs(int* values, int n, int first) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first + 2 * thread; i + 1 < n; i += 2 * gridDim.x * blockDim.x) {
    const int left = values[i];
    const int right = values[i + 1];
    values[i] = min(left, right);
    values[i + 1] = max(left, right);
  }
}

__global__ void sort_whole(int* values, int n) {
  const cg::grid_group grid = cg::this_grid();
  for (int phase = 0; phase < n; ++phase) {
    order_pairs(values, n, phase % 2);
    grid.sync();  // The next phase reads values that other blocks have just written.
  }
}
// [/grid]

__global__ void sort_one_phase(int* values, int n, int first) { order_pairs(values, n, first); }

void sort_with_many_launches(int* values, int n) {
  for (int phase = 0; phase < n; ++phase) sort_one_phase<<<n / 2 / kBlock + 1, kBlock>>>(values, n, phase % 2);
  CUDA_CHECK(cudaGetLastError());
}

// [launch]
void sort_with_one_launch(int* values, int n) {
  int sms = 0;
  int blocks_per_sm = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, /*device=*/0));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, sort_whole, kBlock, /*shared bytes*/ 0));
  const int blocks = std::min(n / 2 / kBlock + 1, sms * blocks_per_sm);  // No more than fit at once.

  void* arguments[] = {&values, &n};
  CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(sort_whole), blocks, kBlock, arguments));
}
// [/launch]

template <int kTileSize>
bool try_tiles(int rows, bool timed) {
  const std::vector<int> values = random_ints(static_cast<std::size_t>(rows) * kColumns, 0, 999, /*seed=*/1);
  std::vector<int> expected(rows, 0);
  for (std::size_t i = 0; i < values.size(); ++i) expected[i / kColumns] += values[i];

  const DeviceBuffer<int> table(values);
  DeviceBuffer<int> sums(rows);
  sums.poison();
  const int blocks = (rows * kTileSize + kBlock - 1) / kBlock;
  const auto launch = [&] { sum_rows<kTileSize><<<blocks, kBlock>>>(table.data(), sums.data(), rows); };
  launch();
  CUDA_CHECK(cudaGetLastError());
  const std::string label = "tiles of " + std::to_string(kTileSize);
  if (!check_equal(label.c_str(), sums.to_host(), expected)) return false;
  if (timed) print_time(label.c_str(), table.bytes() + sums.bytes(), launch);
  return true;
}

bool try_sort(const char* label, void (*sort)(int*, int), int n, bool timed) {
  std::vector<int> values = random_ints(n, 0, 9999, /*seed=*/2);
  DeviceBuffer<int> device(values);
  sort(device.data(), n);
  std::sort(values.begin(), values.end());
  if (!check_equal(label, device.to_host(), values)) return false;
  if (timed) print_time(label, /*bytes=*/0, [&] { sort(device.data(), n); });  // Sorted input takes as long.
  return true;
}

int main() {
  int supported = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, /*device=*/0));
  if (supported == 0) {
    std::printf("This GPU or its driver does not support cooperative launches.\n");
    return 77;
  }

  bool ok = true;
  const int full_size = on_emulator() ? 1024 : 1 << 20;
  for (const int rows : {full_size, 1, 131}) {
    std::printf("rows = %d\n", rows);
    ok &= try_tiles<1>(rows, /*timed=*/rows == full_size);
    ok &= try_tiles<8>(rows, /*timed=*/rows == full_size);
    ok &= try_tiles<32>(rows, /*timed=*/rows == full_size);
  }
  for (const int n : {1, 500}) {
    std::printf("n = %d\n", n);
    ok &= try_sort("one cooperative launch", sort_with_one_launch, n, /*timed=*/n > 1);
    ok &= try_sort("a launch for each phase", sort_with_many_launches, n, /*timed=*/n > 1);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
