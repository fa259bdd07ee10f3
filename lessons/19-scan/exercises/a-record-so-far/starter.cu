#include <climits>

// The check launches a block of 256 threads for each row.
constexpr int kThreads = 256;

// Both arrays are stored row by row.
__global__ void records_before(const int* readings, int days, int* records) {
  // Your code goes here.
}
