// How the blocks of a one-pass scan get their tiles, and tell each other their sums.
#pragma once

#include "step1_doubling.cuh"

using Bits = unsigned long long;

// From compute capability 7.0, PTX has plain atomic loads and stores, which cost less than an atomic update.
__device__ inline void atomic_store(Bits* address, Bits bits) {
#if __CUDA_ARCH__ >= 700
  asm volatile("st.relaxed.gpu.u64 [%0], %1;" : : "l"(address), "l"(bits) : "memory");
#else
  atomicExch(address, bits);
#endif
}

__device__ inline Bits atomic_load(Bits* address) {
#if __CUDA_ARCH__ >= 700
  Bits bits;
  asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(bits) : "l"(address) : "memory");
  return bits;
#else
  return atomicOr(address, 0);
#endif
}

// [notice]
enum Kind : unsigned { kNothingYet, kOwnSum, kSumSoFar };

struct Notice {
  unsigned kind;
  float sum;
};

// Packed closer than 64 bytes, neighbouring tiles' notices get in each other's way in the L2 cache.
struct alignas(64) Board {
  Bits bits;
};

// Kind and sum travel in one atomic 8-byte access, so nobody can see a new kind beside an old sum.
__device__ inline void publish(Board* board, Kind kind, float sum) {
  atomic_store(&board->bits, Bits{__float_as_uint(sum)} << 32 | kind);
}

__device__ inline Notice peek(Board* board) {
  const Bits bits = atomic_load(&board->bits);
  return {static_cast<unsigned>(bits), __uint_as_float(static_cast<unsigned>(bits >> 32))};
}
// [/notice]

// [ticket]
// Tiles are handed out in the order in which blocks start, so a block only ever waits for blocks that have started.
__device__ inline unsigned draw_tile(unsigned* tickets) {
  __shared__ unsigned ticket;
  if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1);
  __syncthreads();  // The whole block needs the number.
  return ticket;
}
// [/ticket]

using OnePassKernel = void (*)(const float* in, float* out, unsigned count, Board* boards, unsigned* tickets);

inline void launch_one_pass(OnePassKernel kernel, unsigned threads, unsigned tile, const float* in, float* out,
                            int count, void* scratch) {
  const unsigned tiles = tiles_of(count, tile);
  Board* boards = static_cast<Board*>(scratch);
  // The ticket counter lies behind the boards, so that one call clears both.
  CUDA_CHECK(cudaMemsetAsync(boards, 0, (tiles + 1) * sizeof(Board)));
  kernel<<<tiles, threads>>>(in, out, count, boards, reinterpret_cast<unsigned*>(boards + tiles));
  CUDA_CHECK(cudaGetLastError());
}
