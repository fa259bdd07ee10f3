constexpr int kThreads = 64;

// The child: one thread for each value of one row.
__global__ void scale(int* row_values, int length, int factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) row_values[i] *= factor;
}

// The parent: one thread for each row.
__global__ void scale_rows(int* values, const int* starts, const int* factors, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  // TODO: launch `scale` on this row, in blocks of kThreads threads.
}
