// Step 1: one thread adds everything, as a CPU would.
#pragma once

#include "../../common/check.cuh"

// [terms]
// Every step adds up Term{}(x) for each x of the input.
struct Cube {
  __device__ float operator()(float x) const { return x * x * x; }
};

struct Plain {
  __device__ float operator()(float x) const { return x; }
};
// [/terms]

// [kernel]
template <typename Term>
__global__ void sum_serial(const float* in, unsigned count, float* out) {
  float total = 0;
  for (unsigned i = 0; i < count; ++i) total += Term{}(in[i]);
  *out = total;
}
// [/kernel]

template <typename Term>
void launch_serial(const float* in, int count, float* out) {
  sum_serial<Term><<<1, 1>>>(in, count, out);
  CUDA_CHECK(cudaGetLastError());
}
