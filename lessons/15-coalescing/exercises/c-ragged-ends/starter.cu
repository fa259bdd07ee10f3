// The check launches a few blocks of 128 threads, however many samples there are.
__global__ void amplify(float* samples, int n, float gain) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  for (int i = thread; i < n; i += threads) samples[i] *= gain;
}
