#include <climits>

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// The check launches a thread for each player, rounded up to whole blocks of 128.
__global__ void judge_heats(const int* scores, int n, int* behind, int* winners) {
  // Your code goes here.
}
