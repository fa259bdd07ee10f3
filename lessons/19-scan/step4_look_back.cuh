// Step 4: a tile does not wait for its neighbour's sum so far, but works it out from the tiles' own sums.
#pragma once

#include "notices.cuh"
#include "step2_tiles.cuh"

__device__ inline float warp_sum(float value) {
  for (int half = kLanes / 2; half > 0; half /= 2) value += __shfl_xor_sync(kAllLanes, value, half);
  return value;
}

// Leaves the memory system to the blocks that are still loading.
__device__ inline void pause_briefly() {
#if __CUDA_ARCH__ >= 700
  __nanosleep(200);
#endif
}

// [look-back]
// One whole warp calls this. It returns the sum of all the tiles before this one, and publishes both of its notices.
__device__ inline float look_back(Board* boards, int tile, float tile_sum) {
  const int lane = threadIdx.x % kLanes;
  if (lane == 0) publish(&boards[tile], kOwnSum, tile_sum);

  float sum = 0;
  unsigned complete = 0;  // The lanes that have found a sum so far.
  for (int other = tile - 1 - lane; complete == 0; other -= kLanes) {
    Notice notice{kSumSoFar, 0};  // What lies before the first tile.
    unsigned needed;
    for (;;) {
      if (other >= 0) notice = peek(&boards[other]);
      complete = __ballot_sync(kAllLanes, notice.kind == kSumSoFar);
      needed = complete ^ (complete - 1);  // The lanes up to the first complete one, or all of them.
      if ((__ballot_sync(kAllLanes, notice.kind == kNothingYet) & needed) == 0) break;
      pause_briefly();
    }
    if (needed >> lane & 1) sum += notice.sum;
  }
  sum = warp_sum(sum);
  if (lane == 0) publish(&boards[tile], kSumSoFar, sum + tile_sum);
  return sum;
}
// [/look-back]

__global__ void look_back_tiles(const float* in, float* out, unsigned count, Board* boards, unsigned* tickets) {
  __shared__ float before_tile;
  const unsigned tile = draw_tile(tickets);
  const unsigned i = tile * kThreads + threadIdx.x;
  const float value = block_scan(i < count ? in[i] : 0);

  if (threadIdx.x >= kThreads - kLanes) {  // The last warp, whose last lane has the sum of the whole tile.
    const float before = look_back(boards, tile, __shfl_sync(kAllLanes, value, kLanes - 1));
    if (threadIdx.x == kThreads - 1) before_tile = before;
  }
  __syncthreads();  // Everybody waits for that one warp.
  if (i < count) out[i] = before_tile + value;
}

inline void scan_look_back(const float* in, float* out, int count, void* scratch) {
  launch_one_pass(look_back_tiles, kThreads, kThreads, in, out, count, scratch);
}
