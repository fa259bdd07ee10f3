#include <cmath>

// The check launches a block of 256 threads for each row.
constexpr int kThreads = 256;

// `scores` is stored row by row.
__global__ void pick_labels(const float* scores, int columns, int* labels) {
  // Your code goes here.
}
