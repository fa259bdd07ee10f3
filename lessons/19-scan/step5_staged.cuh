// Step 5: large tiles, which wait in shared memory. Few look-backs are needed, and others load while one waits.
#pragma once

#include <cuda_pipeline.h>

#include "step4_look_back.cuh"

constexpr unsigned kStagedWarps = 4;
constexpr unsigned kRows = 12;               // Each warp has this many rows of the tile, one after the other.
constexpr unsigned kRowFloats = 4 * kLanes;  // A row is one float4 for each lane.
constexpr unsigned kStagedFloats = kStagedWarps * kRows * kRowFloats;

// [stage]
// Starts a copy of in[at] to in[at + 3] into shared memory. Elements past the end are zeros.
__device__ inline void stage_four(float4* to, const float* in, unsigned at, unsigned count) {
  if (at + 4 <= count) return __pipeline_memcpy_async(to, in + at, sizeof(float4));
  const auto element = [&](unsigned i) { return i < count ? in[i] : 0; };
  *to = {element(at), element(at + 1), element(at + 2), 0};
}
// [/stage]

// Writes the running sums of four elements, starting from `before`.
__device__ inline void finish_four(float4 v, float before, float* out, unsigned at, unsigned count) {
  v.x += before, v.y += v.x, v.z += v.y, v.w += v.z;
  if (at + 4 <= count) {
    *reinterpret_cast<float4*>(out + at) = v;
  } else {
    if (at < count) out[at] = v.x;
    if (at + 1 < count) out[at + 1] = v.y;
    if (at + 2 < count) out[at + 2] = v.z;
  }
}

__device__ inline float sum_four(float4 v) { return (v.x + v.y) + (v.z + v.w); }

// [kernel]
__global__ void stage_tiles(const float* in, float* out, unsigned count, Board* boards, unsigned* tickets) {
  __shared__ float4 staged[kStagedWarps][kRows][kLanes];
  __shared__ float warp_sums[kStagedWarps], before_tile;
  const unsigned lane = threadIdx.x % kLanes, warp = threadIdx.x / kLanes;
  const unsigned tile = draw_tile(tickets);
  const unsigned first = tile * kStagedFloats + warp * kRows * kRowFloats + 4 * lane;

  // 1. Fetch. A thread reads back only what it fetched itself, so no barrier is needed.
#pragma unroll
  for (unsigned row = 0; row < kRows; ++row) stage_four(&staged[warp][row][lane], in, first + row * kRowFloats, count);
  __pipeline_commit();
  __pipeline_wait_prior(0);

  // 2. Find the tile's sum before anything else, since later tiles are waiting for it.
  float own = 0;
#pragma unroll
  for (unsigned row = 0; row < kRows; ++row) own += sum_four(staged[warp][row][lane]);
  own = warp_sum(own);
  if (lane == 0) warp_sums[warp] = own;
  __syncthreads();  // Each warp reads the others' sums.
  if (warp == 0) {
    const float before = look_back(boards, tile, warp_sum(lane < kStagedWarps ? warp_sums[lane] : 0));
    if (lane == 0) before_tile = before;
  }

  // 3. Scan within the tile, which the other warps do while the first one looks back.
  float carry = warp_sum(lane < warp ? warp_sums[lane] : 0);
  float before_mine[kRows];
#pragma unroll
  for (unsigned row = 0; row < kRows; ++row) {
    const float through = warp_scan(sum_four(staged[warp][row][lane]));
    const float behind = __shfl_up_sync(kAllLanes, through, 1);
    before_mine[row] = lane == 0 ? carry : carry + behind;
    carry += __shfl_sync(kAllLanes, through, kLanes - 1);
  }
  __syncthreads();  // Everybody needs before_tile.

  // 4. Write.
#pragma unroll
  for (unsigned row = 0; row < kRows; ++row) {
    finish_four(staged[warp][row][lane], before_tile + before_mine[row], out, first + row * kRowFloats, count);
  }
}
// [/kernel]

// Both arrays must be aligned to 16 bytes, as cudaMalloc's results are.
inline void scan_staged(const float* in, float* out, int count, void* scratch) {
  launch_one_pass(stage_tiles, kStagedWarps * kLanes, kStagedFloats, in, out, count, scratch);
}
