// The check launches blocks of this many threads, and enough blocks to give each sample a thread.
constexpr int kThreads = 128;
constexpr int kTaps = 48;

// The check fills this array by its name.
__constant__ float taps[kTaps];

// out[i] = taps[0] * in[i] + taps[1] * in[i - 1] + ..., with silence before in[0].
__global__ void add_echo(const float* in, float* out, int n) {
  constexpr int kHalo = kTaps - 1;  // All of it lies before the block's own samples.
  __shared__ float tile[kHalo + kThreads];
  const int start = blockIdx.x * kThreads;
  for (int k = threadIdx.x; k < kHalo + kThreads; k += kThreads) {
    const int from = start - kHalo + k;
    tile[k] = from >= 0 && from < n ? in[from] : 0.0F;
  }
  __syncthreads();

  const int i = start + threadIdx.x;
  if (i >= n) return;
  float sum = 0.0F;
  for (int j = 0; j < kTaps; ++j) sum += taps[j] * tile[kHalo + threadIdx.x - j];
  out[i] = sum;
}
