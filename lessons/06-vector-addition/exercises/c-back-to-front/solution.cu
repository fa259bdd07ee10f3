// Reverses the n samples in place, whatever the size of the grid.
__global__ void reverse(float* samples, size_t n) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;

  // One thread owns both ends of a pair, so nobody else touches them. A middle sample stays where it is.
  for (size_t i = first; i < n / 2; i += stride) {
    const size_t mirror = n - 1 - i;
    const float held = samples[i];
    samples[i] = samples[mirror];
    samples[mirror] = held;
  }
}
