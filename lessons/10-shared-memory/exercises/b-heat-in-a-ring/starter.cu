// The check launches spread<<<rings, kThreads, shared_bytes(length)>>>.
constexpr int kThreads = 128;

constexpr size_t shared_bytes(int length) {
  return 0;  // TODO: the dynamic shared memory that one block needs.
}

// Block b takes row b of the table, which is `length` wide, through `steps` steps.
__global__ void spread(int* table, int length, int steps) {
  // TODO: load the ring, take the steps, and store it.
}
