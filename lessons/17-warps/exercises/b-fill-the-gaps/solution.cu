constexpr int kMissing = -1;
constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// The number of the highest bit that is set. __clz counts the zeros above it.
__device__ int highest_lane(unsigned lanes) { return kWarp - 1 - __clz(lanes); }

// The check launches a thread for each reading, rounded up to whole blocks of 128.
__global__ void fill_gaps(const int* in, int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % kWarp;
  int value = i < n ? in[i] : kMissing;

  const unsigned good = __ballot_sync(kAllLanes, value != kMissing);
  const unsigned good_before = good & ((1U << lane) - 1);
  const int source = value == kMissing && good_before != 0 ? highest_lane(good_before) : lane;
  // Every lane calls this: those that need nothing are the ones that have the values.
  value = __shfl_sync(kAllLanes, value, source);
  if (i < n) out[i] = value;
}
