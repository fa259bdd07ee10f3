// The check launches a thread for each lamp, rounded up to whole blocks.
__global__ void turn_ring(const int* before, int* after, int n, int steps) {
  const auto i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int from = (i - steps) % n;
  after[i] = before[from];
}
