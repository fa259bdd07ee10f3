// The check launches a block of kThreads threads for each kTile by kTile piece of c. blockIdx.x counts across c.
constexpr int kTile = 32;
constexpr int kThreads = kTile * kTile;
constexpr int kDepth = 16;
constexpr int kNoFlight = 1'000'000'000;  // Dearer than any trip, and two of them still fit in an int.

// c[i][j] is the least of a[i][s] + b[s][j] over all s. a is m by k, and b is k by n.
__global__ void cheapest_trips(const int* a, const int* b, int* c, int m, int n, int k) {
  __shared__ int a_slice[kTile][kDepth];
  __shared__ int b_slice[kDepth][kTile];
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;
  const int row = threadIdx.x / kTile;
  const int column = threadIdx.x % kTile;

  int best = kNoFlight;
  for (int start = 0; start < k; start += kDepth) {
    for (int at = threadIdx.x; at < kTile * kDepth; at += kThreads) {
      const int y = at / kDepth, a_s = at % kDepth;
      const int b_s = at / kTile, x = at % kTile;
      a_slice[y][a_s] = top + y < m && start + a_s < k ? a[(top + y) * k + start + a_s] : kNoFlight;
      b_slice[b_s][x] = start + b_s < k && left + x < n ? b[(start + b_s) * n + left + x] : kNoFlight;
    }
    __syncthreads();
    for (int s = 0; s < kDepth; ++s) best = min(best, a_slice[row][s] + b_slice[s][column]);
    __syncthreads();  // Nobody refills the slices until everybody has read them.
  }
  if (top + row < m && left + column < n) c[(top + row) * n + left + column] = best;
}
