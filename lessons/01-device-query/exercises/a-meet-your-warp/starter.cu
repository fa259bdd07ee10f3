// Every thread of one block runs this function. The block has `threads` threads, and each array that many elements.
__global__ void meet_your_warp(int* lanes, int* team_sizes, int threads) {
  const int thread = threadIdx.x;      // My number within the block.
  const int warp = thread / warpSize;  // The number of my warp.

  lanes[thread] = thread;     // TODO 1: this is right only in warp 0.
  team_sizes[thread] = warp;  // TODO 2: this should be the number of threads in my warp.
}
