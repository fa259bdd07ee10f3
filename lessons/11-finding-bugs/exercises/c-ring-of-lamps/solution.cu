// The check launches a thread for each lamp, rounded up to whole blocks.
__global__ void turn_ring(const int* before, int* after, int n, int steps) {
  // The built-in indices are unsigned. As an int, `i - steps` can go below zero instead of wrapping round 2^32.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int from = (i - steps) % n;
  if (from < 0) from += n;  // The remainder of a negative number is negative, or zero.
  after[i] = before[from];
}
