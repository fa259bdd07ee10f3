// The check launches a block of kThreads threads for each kTile by kTile piece of c.
constexpr int kTile = 32;
constexpr int kOwn = 4;
constexpr int kGap = kTile / kOwn;
constexpr int kThreads = kGap * kGap;
constexpr int kDepth = 8;

struct Slice {
  float a[kDepth][kTile];
  float b[kDepth][kTile];
};

__device__ void fill(Slice& slice, const float* a, const float* b, int m, int n, int k, int start) {
  for (int at = threadIdx.x; at < kDepth * kTile; at += kThreads) {
    const int s = at / kTile, i = at % kTile;
    const int y = blockIdx.y * kTile + i, x = blockIdx.x * kTile + i;
    slice.a[s][i] = start + s < k && y < m ? a[(start + s) * m + y] : 0.0F;
    slice.b[s][i] = start + s < k && x < n ? b[(start + s) * n + x] : 0.0F;
  }
}

__device__ void add_products(float (&sums)[kOwn][kOwn], const Slice& slice, int row, int column) {
  for (int s = 0; s < kDepth; ++s) {
    float a[kOwn], b[kOwn];
    for (int i = 0; i < kOwn; ++i) a[i] = slice.a[s][row + i * kGap];
    for (int j = 0; j < kOwn; ++j) b[j] = slice.b[s][column + j * kGap];
    for (int i = 0; i < kOwn; ++i) {
      for (int j = 0; j < kOwn; ++j) sums[i][j] += a[i] * b[j];
    }
  }
}

// c (m by n) = a^T * b, where a is k by m and b is k by n.
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ Slice stages[2];
  const int row = threadIdx.x / kGap;
  const int column = threadIdx.x % kGap;
  float sums[kOwn][kOwn] = {};

  fill(stages[0], a, b, m, n, k, 0);
  for (int start = 0, current = 0; start < k; start += kDepth, current = 1 - current) {
    __syncthreads();  // The current stage is full, and nobody still reads the other.
    if (start + kDepth < k) fill(stages[1 - current], a, b, m, n, k, start + kDepth);
    add_products(sums, stages[current], row, column);
  }

  for (int i = 0; i < kOwn; ++i) {
    for (int j = 0; j < kOwn; ++j) {
      const int y = blockIdx.y * kTile + row + i * kGap, x = blockIdx.x * kTile + column + j * kGap;
      if (y < m && x < n) c[y * n + x] = sums[i][j];
    }
  }
}
