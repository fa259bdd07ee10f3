#include "check.cuh"

__global__ void square(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= values[i];
}

void square_all(int* values, int n) {
  // TODO: square the values on the device.
}
