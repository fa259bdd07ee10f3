// The check launches spread<<<rings, kThreads, shared_bytes(length)>>>.
constexpr int kThreads = 128;

// Two copies of the ring: the old values and the new.
constexpr size_t shared_bytes(int length) { return 2 * sizeof(int) * length; }

// Block b takes row b of the table, which is `length` wide, through `steps` steps.
__global__ void spread(int* table, int length, int steps) {
  extern __shared__ int cells[];
  int* now = cells;
  int* next = cells + length;
  int* row = table + blockIdx.x * length;

  for (int i = threadIdx.x; i < length; i += kThreads) now[i] = row[i];
  __syncthreads();  // Nobody reads a neighbour until the ring is loaded.

  for (int step = 0; step < steps; ++step) {
    for (int i = threadIdx.x; i < length; i += kThreads) {
      next[i] = (now[(i + length - 1) % length] + 2 * now[i] + now[(i + 1) % length]) / 4;
    }
    __syncthreads();  // One barrier does both jobs: `next` is complete, and `now` is free to be overwritten.
    int* const spare = now;
    now = next;
    next = spare;
  }

  for (int i = threadIdx.x; i < length; i += kThreads) row[i] = now[i];
}
