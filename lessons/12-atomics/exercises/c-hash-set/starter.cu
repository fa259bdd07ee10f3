constexpr int kEmpty = 0;

// The check launches a thread for each key, rounded up to whole blocks.
__global__ void insert_keys(const int* keys, int n, int* table, int slots, int* distinct) {
  // Your code goes here.
}
