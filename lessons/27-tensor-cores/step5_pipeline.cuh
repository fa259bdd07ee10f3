// Step 5: cp.async brings the next slices while this one is multiplied.
#pragma once

#include "step4_swizzle.cuh"

namespace pipeline {

constexpr int kStages = 3;

__global__ void __launch_bounds__(kThreads) multiply(Product<Bf16> p) {
#if __CUDA_ARCH__ >= 800
  extern __shared__ Slice stages[];
  const int slices = groups_of(kDepth, p.k);
  WarpTile<Swizzled> tile;
  // [loop]
  const auto request = [&](int slice) {
    if (slice < slices) for_my_chunks<Swizzled>(stages[slice % kStages], p, slice * kDepth, copy_16_async);
    end_copy_group();
  };
  for (int slice = 0; slice < kStages - 1; ++slice) request(slice);
  for (int slice = 0; slice < slices; ++slice) {
    wait_for_copy_groups<kStages - 2>();
    __syncthreads();
    request(slice + kStages - 1);
    tile.add_products(stages[slice % kStages]);
  }
  // [/loop]
  tile.store(p);
#endif
}

inline void launch(Product<Bf16> p) {
  constexpr int kBytes = kStages * sizeof(Slice);
  CUDA_CHECK(cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes));
  multiply<<<grid_for(p), kThreads, kBytes>>>(p);
}

}  // namespace pipeline
