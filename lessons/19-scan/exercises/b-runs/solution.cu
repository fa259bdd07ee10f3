// The check launches blocks of 256 threads.
constexpr int kThreads = 256;
constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;

__device__ int warp_scan(int value) {
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const int behind = __shfl_up_sync(kAllLanes, value, distance);
    if (threadIdx.x % kLanes >= distance) value += behind;
  }
  return value;
}

// The inclusive scan of the block's values. Every thread must call it, and two calls need a barrier between them.
__device__ int block_scan(int value) {
  __shared__ int warp_sums[kThreads / kLanes];
  const int lane = threadIdx.x % kLanes, warp = threadIdx.x / kLanes;
  value = warp_scan(value);
  if (lane == kLanes - 1) warp_sums[warp] = value;
  __syncthreads();  // Each warp reads the sums of the warps before it.
  const int earlier = warp_scan(lane < warp ? warp_sums[lane] : 0);
  return __shfl_sync(kAllLanes, earlier, kLanes - 1) + value;
}

__device__ bool begins_run(const int* in, int n, int i) { return i < n && (i == 0 || in[i] != in[i - 1]); }

__global__ void count_runs(const int* in, int n, int* tiles) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const int so_far = block_scan(begins_run(in, n, i));
  if (threadIdx.x == kThreads - 1) tiles[blockIdx.x] = so_far;
}

__global__ void scan_tiles(int* tiles, int tile_count, int* runs) {
  const int t = threadIdx.x;
  const int count = t < tile_count ? tiles[t] : 0;
  const int so_far = block_scan(count);
  if (t < tile_count) tiles[t] = so_far - count;  // A tile starts after the earlier tiles' runs, not after its own.
  if (t == kThreads - 1) *runs = so_far;
}

__global__ void write_runs(const int* in, int n, const int* tiles, int* values, int* starts) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const bool begins = begins_run(in, n, i);
  const int in_tile = block_scan(begins);
  if (!begins) return;  // Only now: the scan needed every thread.
  const int place = tiles[blockIdx.x] + in_tile - 1;
  values[place] = in[i];
  starts[place] = i;
}
