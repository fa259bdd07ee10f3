// Step 3: one pass. Each tile waits for the one before it to say what the sum so far is.
#pragma once

#include "notices.cuh"
#include "step2_tiles.cuh"

// [kernel]
__global__ void chain_tiles(const float* in, float* out, unsigned count, Board* boards, unsigned* tickets) {
  __shared__ float before_tile;
  const unsigned tile = draw_tile(tickets);
  const unsigned i = tile * kThreads + threadIdx.x;
  const float value = block_scan(i < count ? in[i] : 0);

  if (threadIdx.x == kThreads - 1) {  // Its value is the sum of the whole tile.
    Notice previous{tile == 0 ? kSumSoFar : kNothingYet, 0};
    while (previous.kind == kNothingYet) previous = peek(&boards[tile - 1]);
    publish(&boards[tile], kSumSoFar, previous.sum + value);
    before_tile = previous.sum;
  }
  __syncthreads();  // Everybody waits for that one thread.
  if (i < count) out[i] = before_tile + value;
}
// [/kernel]

inline void scan_chained(const float* in, float* out, int count, void* scratch) {
  launch_one_pass(chain_tiles, kThreads, kThreads, in, out, count, scratch);
}
