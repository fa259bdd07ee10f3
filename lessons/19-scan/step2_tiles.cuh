// Step 2: scan each tile on the chip, scan the tiles' sums, and add to each tile what came before it.
#pragma once

#include "step1_doubling.cuh"

constexpr unsigned kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// [block]
template <typename T>
__device__ T warp_scan(T value) {
  for (unsigned distance = 1; distance < kLanes; distance *= 2) {
    const T behind = __shfl_up_sync(kAllLanes, value, distance);
    if (threadIdx.x % kLanes >= distance) value += behind;
  }
  return value;
}

// Every thread of the block must call it.
template <typename T>
__device__ T block_scan(T value) {
  __shared__ T warp_sums[kThreads / kLanes];
  const unsigned lane = threadIdx.x % kLanes, warp = threadIdx.x / kLanes;
  value = warp_scan(value);
  if (lane == kLanes - 1) warp_sums[warp] = value;
  __syncthreads();  // Each warp reads the sums of the warps before it.
  const T earlier = warp_scan(lane < warp ? warp_sums[lane] : 0);
  return __shfl_sync(kAllLanes, earlier, kLanes - 1) + value;
}
// [/block]

// [kernels]
template <typename T>
__global__ void scan_each_tile(const T* in, T* out, unsigned count, T* tile_sums) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x;
  const T value = block_scan(i < count ? in[i] : 0);
  if (i < count) out[i] = value;
  if (threadIdx.x == kThreads - 1) tile_sums[blockIdx.x] = value;
}

template <typename T>
__global__ void add_earlier_tiles(T* out, unsigned count, const T* scanned_sums) {
  const unsigned i = (blockIdx.x + 1) * kThreads + threadIdx.x;  // Nothing comes before the first tile.
  if (i < count) out[i] += scanned_sums[blockIdx.x];
}

template <typename T>
void scan_tiles(const T* in, T* out, int count, void* scratch) {
  const unsigned tiles = tiles_of(count, kThreads);
  T* tile_sums = static_cast<T*>(scratch);
  scan_each_tile<<<tiles, kThreads>>>(in, out, count, tile_sums);
  CUDA_CHECK(cudaGetLastError());
  if (tiles == 1) return;
  scan_tiles(tile_sums, tile_sums, tiles, tile_sums + tiles);  // The same problem, 512 times smaller.
  add_earlier_tiles<<<tiles - 1, kThreads>>>(out, count, tile_sums);
  CUDA_CHECK(cudaGetLastError());
}
// [/kernels]
