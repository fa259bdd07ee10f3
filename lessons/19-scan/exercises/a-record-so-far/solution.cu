#include <climits>

// The check launches a block of 256 threads for each row.
constexpr int kThreads = 256;
constexpr int kLanes = 32;
constexpr int kWarps = kThreads / kLanes;

// Each lane gets the highest of its own value and those of the lanes below it.
__device__ int warp_scan_max(int value) {
  // A lane with nobody that far below gets its own value back, which does a maximum no harm.
  for (int distance = 1; distance < kLanes; distance *= 2) {
    value = max(value, __shfl_up_sync(0xffffffff, value, distance));
  }
  return value;
}

// Both arrays are stored row by row.
__global__ void records_before(const int* readings, int days, int* records) {
  __shared__ int warp_records[kWarps];
  const int row = blockIdx.x * days;
  const int lane = threadIdx.x % kLanes;
  const int warp = threadIdx.x / kLanes;

  int carry = INT_MIN;  // The highest value of the earlier tiles.
  for (int start = 0; start < days; start += kThreads) {
    const int day = start + threadIdx.x;
    // Scanning yesterday's readings makes the scan exclusive.
    int record = warp_scan_max(day > 0 && day < days ? readings[row + day - 1] : INT_MIN);
    if (lane == kLanes - 1) warp_records[warp] = record;
    __syncthreads();  // Each warp reads what the others wrote.

    for (int other = 0; other < kWarps; ++other) {
      if (other == warp) record = max(record, carry);
      carry = max(carry, warp_records[other]);
    }
    if (day < days) records[row + day] = record;
    __syncthreads();  // The next tile overwrites what was just read.
  }
}
