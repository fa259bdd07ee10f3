// The check launches blocks of this many threads, and enough blocks to give each sample a thread.
constexpr int kThreads = 128;
constexpr int kTaps = 48;

// The check fills this array by its name.
__device__ float taps[kTaps];

// out[i] = taps[0] * in[i] + taps[1] * in[i - 1] + ..., with silence before in[0].
__global__ void add_echo(const float* in, float* out, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  float sum = 0.0F;
  for (int j = 0; j < kTaps && j <= i; ++j) sum += taps[j] * in[i - j];
  out[i] = sum;
}
