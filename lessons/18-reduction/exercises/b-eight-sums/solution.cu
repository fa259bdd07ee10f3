constexpr int kChannels = 8;
// The check launches a few blocks of 256 threads, however many frames there are.
constexpr int kThreads = 256;
static_assert(kThreads % kChannels == 0, "A thread must stay on one channel.");

__global__ void sum_channels(const int* samples, int frames, int* totals) {
  __shared__ int sums[kThreads];
  const int t = threadIdx.x;

  // Neighbours read neighbours, and every sample that this thread meets is of channel t % kChannels.
  int sum = 0;
  for (int i = blockIdx.x * kThreads + t; i < frames * kChannels; i += gridDim.x * kThreads) sum += samples[i];
  sums[t] = sum;

  // Any further round would add one channel to another.
  for (int half = kThreads / 2; half >= kChannels; half /= 2) {
    __syncthreads();  // This round reads what other threads wrote in the one before.
    if (t < half) sums[t] += sums[t + half];
  }
  if (t < kChannels) atomicAdd(&totals[t], sums[t]);
}
