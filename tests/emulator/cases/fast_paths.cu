// Accesses that the emulator has a fast way for, in whole and partial warps, adjacent and scattered.
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>

constexpr int kThreads = 64, kWords = 4096;

__global__ void four_words(const uint4* in, uint4* out, int step, unsigned lanes) {
  __shared__ uint4 staged[kThreads];
  staged[threadIdx.x] = {1, 2, 3, 4};
  uint4 value = {5, 6, 7, 8};
  const bool takes_part = lanes >> threadIdx.x % 32 & 1;
  if (takes_part) value = in[threadIdx.x * step];
  if (takes_part) staged[threadIdx.x] = {value.w, value.x, value.y, value.z};
  __syncthreads();
  if (takes_part) out[threadIdx.x * 7 % kThreads] = staged[kThreads - 1 - threadIdx.x];
  out[kThreads + threadIdx.x] = value;
}

// Each thread waits for the next, so lanes and warps must all give way while they poll.
template <class T>
__global__ void relay(unsigned* out) {
  __shared__ volatile T turn;
  if (threadIdx.x == 0) turn = kThreads - 1;
  __syncthreads();
  while (turn != T(threadIdx.x)) {
  }
  out[threadIdx.x] = atomicAdd(&out[kThreads], 1);
  __threadfence_block();
  turn = T(threadIdx.x - 1);
}

__global__ void unread_atomics(const unsigned* in, unsigned* out) {
  __shared__ unsigned bins[8];
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  const unsigned value = in[blockIdx.x * kThreads + threadIdx.x];
  if (value % 3 != 0) atomicAdd(&bins[value % 8], value);
  atomicMax(&out[8 + value % 5], value);
  atomicAdd(reinterpret_cast<float*>(out + 16), 0.5f);
  __syncthreads();
  if (threadIdx.x < 8) atomicXor(&out[threadIdx.x], bins[threadIdx.x]);
}

template <class Element, class Sum>
__global__ void product(const unsigned* in, unsigned* out) {
  using namespace nvcuda::wmma;
  constexpr int kPitch = 48;
  __shared__ __align__(32) Element tile[32 * kPitch];
  for (int i = threadIdx.x; i < 32 * kPitch; i += 32) tile[i] = Element(int(in[i] % 23) - 11);
  __syncwarp();
  fragment<matrix_a, 8, 32, 16, Element, row_major> a;
  fragment<matrix_b, 8, 32, 16, Element, col_major> b;
  fragment<accumulator, 8, 32, 16, Sum> sums;
  fill_fragment(sums, -3);
  load_matrix_sync(a, tile + 24 * kPitch + 32, kPitch);
  load_matrix_sync(b, tile, kPitch);
  mma_sync(sums, a, b, sums);
  store_matrix_sync(reinterpret_cast<Sum*>(out), sums, 32, mem_row_major);
}

unsigned *in, *out;

void show(const char* name) {
  const cudaError_t error = cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int i = 0; i < kWords; ++i) hash = (hash << 5 | hash >> 27) * 31 + out[i], out[i] = 0;
  printf("%s: %s %08x\n", name, cudaGetErrorName(error), hash);
}

int main() {
  cudaMallocManaged(&in, kWords * sizeof(unsigned));
  cudaMallocManaged(&out, kWords * sizeof(unsigned));
  for (unsigned i = 0; i < kWords; ++i) in[i] = i * 2654435761u >> 7, out[i] = 0;
  for (const unsigned lanes : {0xffffffffu, 0x80f05a36u}) {
    for (const int step : {0, 1, 13}) {
      four_words<<<1, kThreads>>>(reinterpret_cast<uint4*>(in), reinterpret_cast<uint4*>(out), step, lanes);
      show("four words");
    }
  }
  relay<int><<<1, kThreads>>>(out);
  show("relay by a word");
  relay<signed char><<<1, kThreads>>>(out);
  show("relay by a byte");
  unsigned* on_device;
  cudaMalloc(&on_device, 17 * sizeof(unsigned));
  cudaMemset(on_device, 0, 17 * sizeof(unsigned));
  unread_atomics<<<kWords / kThreads, kThreads>>>(in, on_device);
  cudaMemcpy(out, on_device, 17 * sizeof(unsigned), cudaMemcpyDefault);
  show("atomics");
  product<half, float><<<1, 32>>>(in, out);
  show("product of halves");
  product<signed char, int><<<1, 32>>>(in, out);
  show("product of bytes");
}
