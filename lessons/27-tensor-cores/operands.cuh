// The operands of this lesson. A is stored row by row and B column by column, so in both, k runs along memory.
#pragma once

#include <cuda_bf16.h>

#include "../../common/multiply_steps.cuh"

using Bf16 = __nv_bfloat16;

// From step 2 on, a slice is 64 values of k: rows of 128 bytes, which move in 8 chunks of 16 bytes.
constexpr int kDepth = 64;
constexpr int kChunk = 8;
constexpr int kChunksInRow = kDepth / kChunk;

// Rounds two neighbouring sums and stores them in C, if they lie inside it. Both x and n must be even.
__device__ inline void store_pair(Product<Bf16> p, int y, int x, float first, float second) {
  if (y < p.m && x < p.n) *reinterpret_cast<__nv_bfloat162*>(p.c + y * p.n + x) = __floats2bfloat162_rn(first, second);
}
