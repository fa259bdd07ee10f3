// The check launches a thread for each point, rounded up to whole blocks.
__global__ void mark_peaks(const int* heights, int* peaks, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int height = heights[i];
  const bool above_left = height > heights[i - 1] || i == 0;
  const bool above_right = height > heights[i + 1] || i == n - 1;
  peaks[i] = above_left && above_right ? 1 : 0;
}
