// Step 4: the same kernel, with each row's chunks reordered so that a column of chunks covers all the banks.
#pragma once

#include "step3_mma.cuh"

// [swizzle]
struct Swizzled {
  __device__ static int place(unsigned row, unsigned chunk) { return row * kDepth + (chunk ^ (row % 8)) * kChunk; }
};

inline void launch_swizzled(Product<Bf16> p) { multiply_mma<Swizzled><<<grid_for(p), kThreads>>>(p); }
// [/swizzle]
