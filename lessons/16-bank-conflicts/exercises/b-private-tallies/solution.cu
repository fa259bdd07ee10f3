constexpr int kCandidates = 32;
// The check launches blocks of this many threads, and enough blocks to give each district a thread.
constexpr int kThreads = 64;

// `votes` has a row for each voter, and a column for each district.
__global__ void find_winners(const int* votes, int voters, int districts, int* winners) {
  // A thread's counters are a column, which lies in one bank. Padding would spread it over all of them again.
  __shared__ int tally[kCandidates][kThreads];
  const int t = threadIdx.x;
  const int district = blockIdx.x * kThreads + threadIdx.x;
  if (district >= districts) return;

  // No thread touches another's counters, so no barrier is needed.
  for (int candidate = 0; candidate < kCandidates; ++candidate) tally[candidate][t] = 0;
  for (int voter = 0; voter < voters; ++voter) tally[votes[voter * districts + district]][t] += 1;

  int winner = 0;
  for (int candidate = 1; candidate < kCandidates; ++candidate) {
    if (tally[candidate][t] > tally[winner][t]) winner = candidate;
  }
  winners[district] = winner;
}
