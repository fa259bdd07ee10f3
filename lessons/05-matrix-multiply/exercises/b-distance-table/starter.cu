// The check launches blocks of kTile by kTile threads, and enough of them to cover d.
constexpr int kTile = 16;

// a is m by k, b is n by k, and d is m by n. Each is stored row after row.
__global__ void distances(const float* a, const float* b, float* d, int m, int n, int k) {
  // TODO: compute one element of d.
}
