// The tile of steps 2 to 5, and its slices in shared memory.
#pragma once

#include "operands.cuh"

constexpr int kTile = 128;  // 2 by 2 warps, each with 64 x 64 elements of C.
constexpr int kWarpTile = 64;
constexpr int kThreads = 128;

struct alignas(128) Slice {
  Bf16 a[kTile * kDepth];
  Bf16 b[kTile * kDepth];
};

// [plain]
// A layout says where in a slice a row keeps each of its chunks.
struct Plain {
  __device__ static int place(int row, int chunk) { return row * kDepth + chunk * kChunk; }
};
// [/plain]

// Calls copy(to, from, inside) for each chunk that this thread brings to the slice that begins at k = start.
template <typename Layout, typename Copy>
__device__ void for_my_chunks(Slice& slice, Product<Bf16> p, int start, Copy copy) {
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  const int chunk = threadIdx.x % kChunksInRow, k = start + chunk * kChunk;
#pragma unroll
  for (int i = 0; i < kTile; i += kThreads / kChunksInRow) {
    // Rows beyond the edge repeat the last one. Their sums are never stored, so only k needs a guard.
    const int row = i + threadIdx.x / kChunksInRow;
    copy(slice.a + Layout::place(row, chunk), p.a + min(top + row, p.m - 1) * p.k + k, k < p.k);
    copy(slice.b + Layout::place(row, chunk), p.b + min(left + row, p.n - 1) * p.k + k, k < p.k);
  }
}

template <typename Layout>
__device__ void fill(Slice& slice, Product<Bf16> p, int start) {
  for_my_chunks<Layout>(slice, p, start, [](Bf16* to, const Bf16* from, bool inside) {
    *reinterpret_cast<uint4*>(to) = inside ? __ldg(reinterpret_cast<const uint4*>(from)) : uint4{};
  });
}

inline dim3 grid_for(Product<Bf16> p) { return dim3(groups_of(kTile, p.n), groups_of(kTile, p.m)); }
