// The check launches blocks of kWidth by kHeight threads, and enough blocks to give each square a thread.
constexpr int kWidth = 16;
constexpr int kHeight = 8;

struct Board {
  const int* mines;
  int width, height;

  // There are no mines off the board.
  __device__ int at(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height ? mines[y * width + x] : 0;
  }
};

// Counts the mines on the eight squares around each square.
__global__ void count_mines(const int* mines, int* counts, int width, int height) {
  __shared__ int tile[kHeight + 2][kWidth + 2];
  const Board board{mines, width, height};
  const int left = blockIdx.x * kWidth;
  const int top = blockIdx.y * kHeight;
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;
  const int column = threadIdx.x + 1;
  const int row = threadIdx.y + 1;

  tile[row][column] = board.at(x, y);
  if (column == 1) tile[row][0] = board.at(x - 1, y);
  if (column == kWidth) tile[row][kWidth + 1] = board.at(x + 1, y);
  if (row == 1) tile[0][column] = board.at(x, y - 1);
  if (row == kHeight) tile[kHeight + 1][column] = board.at(x, y + 1);
  __syncthreads();

  if (x >= width || y >= height) return;
  int count = -tile[row][column];
  for (int j = -1; j <= 1; ++j) {
    for (int i = -1; i <= 1; ++i) count += tile[row + j][column + i];
  }
  counts[y * width + x] = count;
}
