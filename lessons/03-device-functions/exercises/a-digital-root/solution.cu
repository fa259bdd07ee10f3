#include "roots.cuh"

// The kernel in roots.cu calls this, and this calls back into that file.
__device__ int digital_root(int number) {
  while (number >= 10) number = digit_sum(number);
  return number;
}
