#include <climits>

constexpr int kStations = 200;

// The check launches a few blocks of 128 threads, however many readings there are.
__global__ void find_records(const int* stations, const int* degrees, int n, int* lowest, int* highest) {
  __shared__ int block_lowest[kStations];
  __shared__ int block_highest[kStations];
  for (int s = threadIdx.x; s < kStations; s += blockDim.x) {
    block_lowest[s] = INT_MAX;  // Any reading replaces these, and they replace no record.
    block_highest[s] = INT_MIN;
  }
  __syncthreads();  // Nobody compares until every record is set.

  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const int station = stations[i];
    const int reading = degrees[i];
    atomicMin(&block_lowest[station], reading);
    atomicMax(&block_highest[station], reading);
  }
  __syncthreads();  // Nobody reports until every reading is in.

  for (int s = threadIdx.x; s < kStations; s += blockDim.x) {
    atomicMin(&lowest[s], block_lowest[s]);
    atomicMax(&highest[s], block_highest[s]);
  }
}
