#include <cmath>

// The check launches a block of 256 threads for each row.
constexpr int kThreads = 256;

struct Candidate {
  float score;
  int column;
};

// Comparing the columns too makes the result the same in whatever order candidates meet.
__device__ Candidate better(Candidate a, Candidate b) {
  const bool b_wins = b.score > a.score || (b.score == a.score && b.column < a.column);
  return b_wins ? b : a;
}

// `scores` is stored row by row.
__global__ void pick_labels(const float* scores, int columns, int* labels) {
  __shared__ Candidate best[kThreads];
  const float* row = scores + blockIdx.x * columns;
  const int t = threadIdx.x;

  Candidate mine{-INFINITY, columns};
  for (int column = t; column < columns; column += kThreads) mine = better(mine, {row[column], column});
  best[t] = mine;

  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();  // This round reads what other threads wrote in the one before.
    if (t < half) best[t] = better(best[t], best[t + half]);
  }
  if (t == 0) labels[blockIdx.x] = best[0].column;
}
