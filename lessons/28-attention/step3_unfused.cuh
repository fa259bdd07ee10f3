// Step 3: attention as the formula reads. Two tiled multiplies, as in lesson 05, with a softmax between them.
#pragma once

#include "step1_softmax.cuh"
#include "step2_online.cuh"

constexpr int kTile = 16;

// scores = q * k^T * kScale
__global__ void multiply_scores(Attention all, float* scores) {
  __shared__ float q_tile[kTile][kTile];
  __shared__ float k_tile[kTile][kTile + 1];  // Read down its columns, so padded.
  const Attention p = all.head(blockIdx.z);
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int query = blockIdx.y * kTile + y;
  const int first_key = blockIdx.x * kTile;

  float sum = 0.0F;
  for (int start = 0; start < kDim; start += kTile) {
    q_tile[y][x] = query < p.length ? __half2float(p.q[query * kDim + start + x]) : 0.0F;
    k_tile[y][x] = first_key + y < p.length ? __half2float(p.k[(first_key + y) * kDim + start + x]) : 0.0F;
    __syncthreads();  // Nobody reads the tiles until everybody has filled them.
    for (int i = 0; i < kTile; ++i) sum += q_tile[y][i] * k_tile[x][i];
    __syncthreads();  // Nobody refills the tiles until everybody has read them.
  }
  const std::size_t row = (std::size_t{blockIdx.z} * p.length + query) * p.length;
  if (query < p.length && first_key + x < p.length) scores[row + first_key + x] = sum * kScale;
}

// out = weights * v
__global__ void multiply_values(Attention all, const float* weights) {
  __shared__ float w_tile[kTile][kTile];
  __shared__ float v_tile[kTile][kTile];
  const Attention p = all.head(blockIdx.z);
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int query = blockIdx.y * kTile + y;
  const int col = blockIdx.x * kTile + x;
  const std::size_t row = (std::size_t{blockIdx.z} * p.length + query) * p.length;

  float sum = 0.0F;
  for (int start = 0; start < p.length; start += kTile) {
    w_tile[y][x] = query < p.length && start + x < p.length ? weights[row + start + x] : 0.0F;
    v_tile[y][x] = start + y < p.length ? __half2float(p.v[(start + y) * kDim + col]) : 0.0F;
    __syncthreads();
    for (int i = 0; i < kTile; ++i) sum += w_tile[y][i] * v_tile[i][x];
    __syncthreads();
  }
  if (query < p.length) p.out[query * kDim + col] = __float2half(sum);
}

// [launch]
// `scores` has room for heads * length * length floats.
inline void attend_unfused(Attention p, float* scores) {
  const dim3 block(kTile, kTile);
  const unsigned tiles = blocks_for(p.length, kTile);
  multiply_scores<<<dim3(tiles, tiles, p.heads), block>>>(p, scores);
  launch_softmax(softmax_online, scores, p.heads * p.length, p.length);
  multiply_values<<<dim3(kDim / kTile, tiles, p.heads), block>>>(p, scores);
}
// [/launch]
