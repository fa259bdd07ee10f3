// The check launches a thread for each point, rounded up to whole blocks.
__global__ void mark_peaks(const int* heights, int* peaks, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int height = heights[i];
  // The test for an end comes first, so that a neighbour that does not exist is never read.
  const bool above_left = i == 0 || height > heights[i - 1];
  const bool above_right = i == n - 1 || height > heights[i + 1];
  peaks[i] = above_left && above_right ? 1 : 0;
}
