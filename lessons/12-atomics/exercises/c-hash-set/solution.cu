constexpr int kEmpty = 0;

// The check launches a thread for each key, rounded up to whole blocks.
__global__ void insert_keys(const int* keys, int n, int* table, int slots, int* distinct) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int key = keys[i];
  for (int slot = key % slots;; slot = (slot + 1) % slots) {
    const int found = atomicCAS(&table[slot], kEmpty, key);
    // Of all the threads with this key, only the one that stored it sees an empty slot.
    if (found == kEmpty) atomicAdd(distinct, 1);
    if (found == kEmpty || found == key) return;
  }
}
