#include <climits>

constexpr int kStations = 200;

// The check launches a few blocks of 128 threads, however many readings there are.
__global__ void find_records(const int* stations, const int* degrees, int n, int* lowest, int* highest) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const int station = stations[i];
    const int reading = degrees[i];
    atomicMin(&lowest[station], reading);
    atomicMax(&highest[station], reading);
  }
}
