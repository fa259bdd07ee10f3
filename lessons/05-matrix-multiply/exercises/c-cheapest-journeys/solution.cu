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

  // A thread outside c stays, because the others need the fares that it loads.
  int best = kTooDear;
  for (int start = 0; start < k; start += kTile) {
    // An airport that does not exist must never be the cheapest. Two such fares still fit in an int.
    a_tile[y][x] = (row < m && start + x < k) ? a[row * k + start + x] : kTooDear;
    b_tile[y][x] = (start + y < k && col < n) ? b[(start + y) * n + col] : kTooDear;
    __syncthreads();  // Nobody reads the tiles until everybody has filled them.

    for (int i = 0; i < kTile; ++i) best = min(best, a_tile[y][i] + b_tile[i][x]);
    __syncthreads();  // Nobody refills the tiles until everybody has read them.
  }
  if (row < m && col < n) c[row * n + col] = best;
}
