// Step 5: the fused kernel with both of its multiplies on tensor cores. Needs compute capability 8.0.
#pragma once

#include "instructions.cuh"
#include "problem.cuh"

constexpr int kWarps = 4;
constexpr int kStrips = 2;  // A warp takes this many strips of 16 queries, which share each key that it loads.
constexpr int kKeys = 64;   // The keys and values in one tile.
constexpr int kQueriesPerBlock = kWarps * kStrips * 16;

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
using Tile = __half[kKeys][kDim + 8];  // The padding puts the eight rows of an ldmatrix in different banks.

// [strip]
// One lane's part of 16 queries. Of each 16 by 8 fragment it holds two columns, from lane % 4 * 2 on:
// [0] and [1] are in row lane / 4, and [2] and [3] are eight rows further down.
struct Strip {
  unsigned q[kDim / 16][4];
  float scores[kKeys / 8][4];
  float out[kDim / 8][4] = {};
  float top[2] = {-FLT_MAX, -FLT_MAX};  // One for each of the lane's two rows.
  float sum[2] = {};                    // Over this lane's columns only, until the end.
};
// [/strip]

// Rows past the end repeat the last one, so that every address is valid. They are given no weight.
__device__ inline void start_tile(Tile& tile, const __half* matrix, int start, int length) {
#pragma unroll
  for (int pass = 0; pass < kKeys / (kWarps * 4); ++pass) {
    const int row = pass * kWarps * 4 + threadIdx.x / 8;
    const int col = threadIdx.x % 8 * 8;
    start_copy(&tile[row][col], matrix + min(start + row, length - 1) * kDim + col);
  }
}

__device__ inline void load_queries(Strip& strip, const Attention& p, int first, int lane) {
#pragma unroll
  for (int i = 0; i < kDim / 4; ++i) {
    const int row = min(first + lane / 4 + i % 2 * 8, p.length - 1);
    strip.q[i / 4][i % 4] = *reinterpret_cast<const unsigned*>(p.q + row * kDim + i / 2 * 8 + lane % 4 * 2);
  }
}

// scores = q * k^T
__device__ inline void make_scores(Strip (&strips)[kStrips], const Tile& k, int lane) {
#pragma unroll
  for (int n = 0; n < kKeys / 8; ++n) {
    for (Strip& s : strips) s.scores[n][0] = s.scores[n][1] = s.scores[n][2] = s.scores[n][3] = 0.0F;
#pragma unroll
    for (int d = 0; d < kDim / 16; d += 2) {
      unsigned b[4];
      load_matrices(b, &k[n * 8 + lane % 8][d * 16 + lane / 8 * 8]);
      for (Strip& s : strips) mma(s.scores[n], s.q[d], b[0], b[1]);
      for (Strip& s : strips) mma(s.scores[n], s.q[d + 1], b[2], b[3]);
    }
  }
}

__device__ inline void hide_keys_from(Strip& s, int keys, int lane) {
#pragma unroll
  for (int i = 0; i < kKeys / 2; ++i) {
    if (i / 4 * 8 + lane % 4 * 2 + i % 2 >= keys) s.scores[i / 4][i % 4] = -FLT_MAX;
  }
}

// [weights]
// Step 4's update, for a tile of keys at once. It leaves the weights in s.scores.
__device__ inline void make_weights(Strip& s) {
  constexpr float kFactor = kScale * 1.44269504F;  // exp(x * kScale) is 2 to the power of x * kFactor.
#pragma unroll
  for (int row = 0; row < 2; ++row) {
    float top = s.top[row];
    for (auto& f : s.scores) top = fmaxf(top, fmaxf(f[2 * row], f[2 * row + 1]));
    top = fmaxf(top, __shfl_xor_sync(kAllLanes, top, 1));  // Four lanes share a row.
    top = fmaxf(top, __shfl_xor_sync(kAllLanes, top, 2));

    const float shrink = power_of_two((s.top[row] - top) * kFactor);
    s.top[row] = top;
    s.sum[row] *= shrink;
#pragma unroll
    for (int i = 2 * row; i < 2 * row + 2; ++i) {
      for (auto& f : s.out) f[i] *= shrink;
      for (auto& f : s.scores) f[i] = power_of_two(f[i] * kFactor - top * kFactor);
      for (auto& f : s.scores) s.sum[row] += f[i];
    }
  }
}
// [/weights]

// out += weights * v
__device__ inline void add_values(Strip (&strips)[kStrips], const Tile& v, int lane) {
#pragma unroll
  for (int n = 0; n < kKeys / 8; n += 2) {
#pragma unroll
    for (int d = 0; d < kDim / 8; d += 2) {
      unsigned b[4];
      load_matrices_transposed(b, &v[n * 8 + lane % 16][d * 8 + lane / 16 * 8]);
#pragma unroll
      for (Strip& s : strips) {
        // [reuse]
        const float* left = s.scores[n];
        const float* right = s.scores[n + 1];
        const unsigned a[4] = {pack_halves(left[0], left[1]), pack_halves(left[2], left[3]),
                               pack_halves(right[0], right[1]), pack_halves(right[2], right[3])};
        mma(s.out[d], a, b[0], b[1]);
        // [/reuse]
        mma(s.out[d + 1], a, b[2], b[3]);
      }
    }
  }
}

__device__ inline void store_output(const Strip& s, const Attention& p, int first, int lane) {
#pragma unroll
  for (int row = 0; row < 2; ++row) {
    float sum = s.sum[row] + __shfl_xor_sync(kAllLanes, s.sum[row], 1);
    sum += __shfl_xor_sync(kAllLanes, sum, 2);
    const float inverse = 1.0F / sum;
    const int query = first + row * 8 + lane / 4;
    if (query >= p.length) continue;
    auto* pairs = reinterpret_cast<unsigned*>(p.out + query * kDim) + lane % 4;
#pragma unroll
    for (int d = 0; d < kDim / 8; ++d) {
      pairs[d * 4] = pack_halves(s.out[d][2 * row] * inverse, s.out[d][2 * row + 1] * inverse);
    }
  }
}

__global__ void __launch_bounds__(kWarps * 32) attention_tensor_cores(Attention all) {
  __shared__ __align__(16) Tile k_tiles[2];
  __shared__ __align__(16) Tile v_tiles[2];
  const Attention p = all.head(blockIdx.y);
  const int lane = threadIdx.x % 32;
  const int first = blockIdx.x * kQueriesPerBlock + threadIdx.x / 32 * kStrips * 16;
  start_tile(k_tiles[0], p.k, 0, p.length);
  start_tile(v_tiles[0], p.v, 0, p.length);
  Strip strips[kStrips];
#pragma unroll
  for (int i = 0; i < kStrips; ++i) load_queries(strips[i], p, first + i * 16, lane);

  // [loop]
  for (int start = 0, now = 0; start < p.length; start += kKeys, now = 1 - now) {
    wait_for_my_copies();
    __syncthreads();  // Everybody's copies have arrived, and nobody still reads the other pair of tiles.
    if (start + kKeys < p.length) {
      start_tile(k_tiles[1 - now], p.k, start + kKeys, p.length);
      start_tile(v_tiles[1 - now], p.v, start + kKeys, p.length);
    }
    make_scores(strips, k_tiles[now], lane);
#pragma unroll
    for (Strip& s : strips) {
      if (start + kKeys > p.length) hide_keys_from(s, p.length - start, lane);
      make_weights(s);
    }
    add_values(strips, v_tiles[now], lane);
  }
  // [/loop]
#pragma unroll
  for (int i = 0; i < kStrips; ++i) store_output(strips[i], p, first + i * 16, lane);
}
#else
__global__ void attention_tensor_cores(Attention) {}
#endif

// False if the kernel was compiled for an older card, and so is empty.
inline bool has_tensor_core_step() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, attention_tensor_cores) == cudaSuccess && attributes.ptxVersion >= 80;
}

inline void attend_tensor_cores(Attention p) {
  attention_tensor_cores<<<dim3(blocks_for(p.length, kQueriesPerBlock), p.heads), kWarps * 32>>>(p);
}
