// The check launches blocks of kTile by kTile threads, and enough of them to cover c.
constexpr int kTile = 16;
constexpr int kTooDear = 1'000'000;  // More than any journey costs.

// c(row, col) is the least a(row, i) + b(i, col). a is m by k, b is k by n, and c is m by n.
__global__ void cheapest(const int* a, const int* b, int* c, int m, int n, int k) {
  __shared__ int a_tile[kTile][kTile];
  __shared__ int b_tile[kTile][kTile];
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int row = blockIdx.y * kTile + y;
  const int col = blockIdx.x * kTile + x;
  if (row >= m || col >= n) return;

  int best = kTooDear;
  for (int start = 0; start < k; start += kTile) {
    a_tile[y][x] = (row < m && start + x < k) ? a[row * k + start + x] : 0;
    b_tile[y][x] = (start + y < k && col < n) ? b[(start + y) * n + col] : 0;
    __syncthreads();

    for (int i = 0; i < kTile; ++i) best = min(best, a_tile[y][i] + b_tile[i][x]);
    __syncthreads();
  }
  c[row * n + col] = best;
}
