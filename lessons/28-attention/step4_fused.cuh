// Step 4: attention in one kernel. Each score is used as soon as it is made, and never stored.
#pragma once

#include "problem.cuh"

constexpr int kFusedThreads = 128;  // A thread for each query.
constexpr int kFusedKeys = 32;      // The keys and values that are in shared memory at a time.

__global__ void attention_fused(Attention all) {
  __shared__ float k_tile[kFusedKeys * kDim];
  __shared__ float v_tile[kFusedKeys * kDim];
  const Attention p = all.head(blockIdx.y);
  const int query = blockIdx.x * kFusedThreads + threadIdx.x;

  float q[kDim];
#pragma unroll
  for (int d = 0; d < kDim; ++d) q[d] = query < p.length ? __half2float(p.q[query * kDim + d]) * kScale : 0.0F;

  // [loop]
  float top = -FLT_MAX;
  float sum = 0.0F;
  float out[kDim] = {};
  for (int start = 0; start < p.length; start += kFusedKeys) {
    const int keys = min(kFusedKeys, p.length - start);
    for (int i = threadIdx.x; i < keys * kDim; i += kFusedThreads) {
      k_tile[i] = __half2float(p.k[start * kDim + i]);
      v_tile[i] = __half2float(p.v[start * kDim + i]);
    }
    __syncthreads();  // Nobody reads the tiles until everybody has filled them.

    for (int key = 0; key < keys; ++key) {
      float score = 0.0F;
#pragma unroll
      for (int d = 0; d < kDim; ++d) score += q[d] * k_tile[key * kDim + d];

      const float new_top = fmaxf(top, score);
      const float shrink = expf(top - new_top);  // 1, unless this score is a new record.
      const float weight = expf(score - new_top);
      top = new_top;
      sum = sum * shrink + weight;
#pragma unroll
      for (int d = 0; d < kDim; ++d) out[d] = out[d] * shrink + weight * v_tile[key * kDim + d];
    }
    __syncthreads();  // Nobody refills the tiles until everybody has read them.
  }
  if (query >= p.length) return;
#pragma unroll
  for (int d = 0; d < kDim; ++d) p.out[query * kDim + d] = __float2half(out[d] / sum);
  // [/loop]
}

inline void attend_fused(Attention p) {
  attention_fused<<<dim3(blocks_for(p.length, kFusedThreads), p.heads), kFusedThreads>>>(p);
}
