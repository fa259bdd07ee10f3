// The check launches a few blocks of 128 threads, however many samples there are.
__global__ void amplify(float* samples, int n, float gain) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;

  // The body begins at the first multiple of 16 bytes, unless the selection ends before that.
  const int past_boundary = reinterpret_cast<size_t>(samples) % sizeof(float4) / sizeof(float);
  const int head = min(n, (4 - past_boundary) % 4);
  const int vectors = (n - head) / 4;
  const int tail_start = head + 4 * vectors;

  float4* body = reinterpret_cast<float4*>(samples + head);
  for (int i = thread; i < vectors; i += threads) {
    const float4 four = body[i];
    body[i] = make_float4(four.x * gain, four.y * gain, four.z * gain, four.w * gain);
  }
  if (thread < head) samples[thread] *= gain;
  if (tail_start + thread < n) samples[tail_start + thread] *= gain;
}
