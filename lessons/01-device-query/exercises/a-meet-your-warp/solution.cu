// Every thread of one block runs this function. The block has `threads` threads, and each array that many elements.
__global__ void meet_your_warp(int* lanes, int* team_sizes, int threads) {
  const int thread = threadIdx.x;      // My number within the block.
  const int warp = thread / warpSize;  // The number of my warp.

  lanes[thread] = thread % warpSize;
  // Only the last warp can run out of threads.
  team_sizes[thread] = min(warpSize, threads - warp * warpSize);
}
