// Step 7: the loads ask the L2 cache to give up their lines last, so that the lines just written go to memory first.
#pragma once

#include "step5_wide.cuh"

// [load]
struct EvictLastLoad {
  __device__ float4 operator()(const float* from) const {
#if __CUDA_ARCH__ >= 800
    unsigned long long policy;
    float4 v;
    asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
    asm("ld.global.L2::cache_hint.v4.f32 {%0, %1, %2, %3}, [%4], %5;"
        : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)
        : "l"(from), "l"(policy));
    return v;
#else
    return PlainLoad{}(from);  // Older cards have no such hint.
#endif
  }
};
// [/load]

__global__ void transpose_hinted(const float* in, float* out, int rows, int columns) {
  move_tile<EvictLastLoad>(in, out, rows, columns, blockIdx.x * kBigTile, blockIdx.y * kBigTile);
}

inline void launch_hinted(const float* in, float* out, int rows, int columns) {
  if (rows % 4 != 0 || columns % 4 != 0) return launch_batched(in, out, rows, columns);
  transpose_hinted<<<tile_grid(columns, rows, kBigTile), dim3(kWideAcross, kWideDown)>>>(in, out, rows, columns);
  CUDA_CHECK(cudaGetLastError());
}
