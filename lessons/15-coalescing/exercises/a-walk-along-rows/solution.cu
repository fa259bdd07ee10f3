// The check launches blocks of this many threads, and enough blocks to give each element a thread.
constexpr int kThreads = 256;

// out[row][column] = factors[row] * in[row][column]. The matrices are stored row by row.
__global__ void scale_rows(const float* in, const float* factors, float* out, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * columns) return;
  // Neighbouring threads get neighbouring columns, so a warp touches one stretch of memory.
  const int row = i / columns;
  const int column = i % columns;
  out[row * columns + column] = factors[row] * in[row * columns + column];
}
