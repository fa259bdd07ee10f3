constexpr float kColdest = -90.0F;
constexpr float kHottest = 60.0F;

// The check launches at least one thread for each reading.
__global__ void convert(const float* celsius, float* fahrenheit, int count, int* alarm) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;

  const float reading = celsius[i];
  const bool bad = reading < kColdest || reading > kHottest;
  *alarm = bad ? 1 : 0;
  if (bad) return;
  fahrenheit[i] = 1.8F * reading + 32.0F;
}
