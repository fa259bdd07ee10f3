// The check launches blocks of this many threads, and enough blocks to give each student a thread.
constexpr int kThreads = 64;

// `marks` has a row for each test, and a column for each student.
__global__ void weigh_marks(const float* marks, const float* weights, float* totals, int tests, int students) {
  __shared__ float staged[kThreads];
  const int t = threadIdx.x;
  const int student = blockIdx.x * kThreads + t;

  float total = 0.0F;
  for (int start = 0; start < tests; start += kThreads) {
    if (start + t < tests) staged[t] = weights[start + t];
    __syncthreads();
    for (int k = 0; k < kThreads; ++k) {
      const bool exists = student < students && start + k < tests;
      const float mark = exists ? marks[(start + k) * students + student] : 0.0F;
      total += mark * staged[k];
    }
    __syncthreads();
  }
  if (student < students) totals[student] = total;
}
