// The check launches blocks of kTile by kTile threads, and enough of them to cover d.
constexpr int kTile = 16;

// a is m by k, b is n by k, and d is m by n. Each is stored row after row.
__global__ void distances(const float* a, const float* b, float* d, int m, int n, int k) {
  const int row = blockIdx.y * kTile + threadIdx.y;
  const int col = blockIdx.x * kTile + threadIdx.x;
  if (row >= m || col >= n) return;

  float sum = 0.0F;
  for (int i = 0; i < k; ++i) {
    const float difference = a[row * k + i] - b[col * k + i];  // A column of d belongs to a row of b.
    sum += difference * difference;
  }
  d[row * n + col] = sum;
}
