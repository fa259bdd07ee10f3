// An atomic operation that CUDA lacks, the maximum of floats, made from compare-and-swap.
#pragma once

#include <cmath>

// [cas]
__device__ inline void atomic_max(float* address, float value) {
  int* word = reinterpret_cast<int*>(address);  // atomicCAS compares bits, so it takes integers.
  int guess = __float_as_int(-INFINITY);
  while (value > __int_as_float(guess)) {
    const int found = atomicCAS(word, guess, __float_as_int(value));
    if (found == guess) return;  // The guess was right, so the value is stored.
    guess = found;               // Something else is there: decide again.
  }
}

// *largest must start as -INFINITY.
__global__ void find_largest(const float* in, unsigned count, float* largest) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) atomic_max(largest, in[i]);
}
// [/cas]
