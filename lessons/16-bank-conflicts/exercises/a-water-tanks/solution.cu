constexpr int kDays = 64;
// The check launches blocks of 64 threads, and enough blocks to give each tank a thread.
constexpr int kThreads = 64;
static_assert(kThreads == kDays, "The copies give each thread one day.");

// Both arrays have a row of kDays for each tank.
__global__ void track_levels(const int* changes, int* levels, int n) {
  // With an odd length, 32 rows start in 32 different banks.
  __shared__ int tile[kThreads][kDays + 1];
  const int first = blockIdx.x * kThreads;
  const int tanks = min(kThreads, n - first);
  const int t = threadIdx.x;

  for (int tank = 0; tank < tanks; ++tank) tile[tank][t] = changes[(first + tank) * kDays + t];
  __syncthreads();  // A thread's row was written by the whole block.

  if (t < tanks) {
    int level = 0;
    for (int day = 0; day < kDays; ++day) {
      level = max(0, level + tile[t][day]);
      tile[t][day] = level;
    }
  }
  __syncthreads();  // The whole block reads each row.

  for (int tank = 0; tank < tanks; ++tank) levels[(first + tank) * kDays + t] = tile[tank][t];
}
