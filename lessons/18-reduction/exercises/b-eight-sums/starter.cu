constexpr int kChannels = 8;
// The check launches a few blocks of 256 threads, however many frames there are.
constexpr int kThreads = 256;

__global__ void sum_channels(const int* samples, int frames, int* totals) {
  __shared__ int sums[kThreads];
  const int t = threadIdx.x;

  for (int channel = 0; channel < kChannels; ++channel) {
    int sum = 0;
    for (int frame = blockIdx.x * kThreads + t; frame < frames; frame += gridDim.x * kThreads) {
      sum += samples[frame * kChannels + channel];
    }
    sums[t] = sum;
    for (int half = kThreads / 2; half > 0; half /= 2) {
      __syncthreads();  // This round reads what other threads wrote in the one before.
      if (t < half) sums[t] += sums[t + half];
    }
    if (t == 0) atomicAdd(&totals[channel], sums[0]);
    __syncthreads();  // The next channel overwrites the sums.
  }
}
