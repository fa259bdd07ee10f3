// The check launches blocks of this many threads, and enough blocks to give each element a thread.
constexpr int kThreads = 256;

// out[row][column] = factors[row] * in[row][column]. The matrices are stored row by row.
__global__ void scale_rows(const float* in, const float* factors, float* out, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * columns) return;
  const int row = i % rows;
  const int column = i / rows;
  out[row * columns + column] = factors[row] * in[row * columns + column];
}
