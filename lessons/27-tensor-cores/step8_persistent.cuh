// Step 8: a block stays for many tiles, and stores each while it multiplies the next.
#pragma once

#include "results.cuh"
#include "ring.cuh"
#include "schedule.cuh"

namespace hopper::persistent {

template <int kBlocks>
struct Shared {
  Piece buffers[kMultiplyingWarps][2];
  Ring<kBlocks> ring;
};

// Each piece of a result needs a slice to leave in. If k is short, the copy engine makes up slices of zeros.
__host__ __device__ inline int slices_of(Product<Bf16> p) {
  return p.k > kPieces * kDepth ? groups_of(kDepth, p.k) : kPieces;
}

// Calls load(stage, barrier, corner, start) for each slice of each of this block's tiles.
template <int kBlocks, typename Load>
__device__ void produce_tiles(Ring<kBlocks>& ring, Product<Bf16> p, Load load) {
  const Schedule<kBlocks> schedule(p);
  const int slices = slices_of(p);
  unsigned turn = 0;
  bool backwards = false;  // Every other tile starts at the end of k, where the slices are still in the L2 cache.
  for (int job = schedule.first_job(); job < schedule.jobs(); job += schedule.teams(), backwards = !backwards) {
    const Corner corner = schedule.corner(job);
    for (int i = 0; i < slices; ++i) {
      const int start = (backwards ? slices - 1 - i : i) * kDepth;
      ring.produce(turn++, [&](Stage& stage, Barrier& filled) { load(stage, filled, corner, start); });
    }
  }
  ring.drain(turn);
}

// One of the eight warps that multiply.
template <int kBlocks>
struct Consumer {
  Shared<kBlocks>& shared;
  const CUtensorMap& c_map;
  const int warp = warp_number() - 4;
  Sums sums = {};
  Results results = {};
  unsigned turn = 0;

  // [tiles]
  // Makes the sums of the next `slices` slices. Meanwhile the results of the tile before, if there are any, leave.
  __device__ __forceinline__ void multiply(int slices, bool results_wait) {
#pragma unroll
    for (int slice = 0; slice < kPieces; ++slice) {
      shared.ring.consume(turn++, sums, warp, /*is_first=*/slice == 0);
      if (results_wait) results.store_piece(slice, shared.buffers[warp], c_map, warp);
    }
#pragma unroll 1
    for (int slice = kPieces; slice < slices; ++slice) shared.ring.consume(turn++, sums, warp, /*is_first=*/false);
    wgmma_finish(sums);
    shared.ring.release(turn - 1);
  }
  // [/tiles]

  __device__ __forceinline__ void store_last_results() {
#pragma unroll
    for (int piece = 0; piece < kPieces; ++piece) results.store_piece(piece, shared.buffers[warp], c_map, warp);
    if (threadIdx.x % 32 == 0) wait_for_stores<0>();
  }
};

template <int kBlocks>
__device__ __forceinline__ void consume_tiles(Shared<kBlocks>& shared, const CUtensorMap& c_map, Product<Bf16> p) {
  const Schedule<kBlocks> schedule(p);
  Consumer<kBlocks> consumer{shared, c_map};
  for (int job = schedule.first_job(); job < schedule.jobs(); job += schedule.teams()) {
    const Corner corner = schedule.corner(job);
    consumer.multiply(slices_of(p), /*results_wait=*/job != schedule.first_job());
    consumer.results.take(consumer.sums, corner);
  }
  consumer.store_last_results();
}

__global__ void __launch_bounds__(kRingThreads, 1)
    multiply(const GRID_CONSTANT CUtensorMap a_map, const GRID_CONSTANT CUtensorMap b_map,
             const GRID_CONSTANT CUtensorMap c_map, Product<Bf16> p) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  Shared<1>& shared = shared_memory<Shared<1>>();
  shared.ring.init();
  __syncthreads();
  if (threadIdx.x < kGroupThreads) {
    give_up_registers();
    if (threadIdx.x != 0) return;
    produce_tiles(shared.ring, p, [&](Stage& stage, Barrier& filled, Corner corner, int start) {
      load_stage(stage, a_map, b_map, corner.top, corner.left, start, filled);
    });
  } else {
    take_registers();
    consume_tiles(shared, c_map, p);
  }
#endif
}

inline void launch(Product<Bf16> p) {
  int device = 0, multiprocessors = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared<1>)));
  multiply<<<Schedule<1>(p).blocks(multiprocessors), kRingThreads, sizeof(Shared<1>)>>>(
      swizzled_map(p.a, p.m, p.k, kTileRows), swizzled_map(p.b, p.n, p.k, kTileColumns),
      swizzled_map(p.c, p.m, p.n, kWarpRows), p);
}

}  // namespace hopper::persistent
