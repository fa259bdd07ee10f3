#include <climits>

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// The check launches a thread for each player, rounded up to whole blocks of 128.
__global__ void judge_heats(const int* scores, int n, int* behind, int* winners) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % kWarp;
  const int score = i < n ? scores[i] : INT_MIN;  // A lane past the end stays, and cannot win.

  int best = score;
  for (int offset = kWarp / 2; offset > 0; offset /= 2) best = max(best, __shfl_xor_sync(kAllLanes, best, offset));
  const unsigned leaders = __ballot_sync(kAllLanes, score == best);
  if (i >= n) return;

  behind[i] = best - score;
  const unsigned lanes_below = (1U << lane) - 1;
  if (score == best && (leaders & lanes_below) == 0) winners[i / kWarp] = i;
}
