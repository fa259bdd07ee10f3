constexpr float kColdest = -90.0F;
constexpr float kHottest = 60.0F;

// The check launches at least one thread for each reading.
__global__ void convert(const float* celsius, float* fahrenheit, int count, int* alarm) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;

  const float reading = celsius[i];
  // Ask "is it good?". A NaN is neither too cold nor too hot, so "is it bad?" would let it through.
  const bool good = reading >= kColdest && reading <= kHottest;
  if (!good) {
    *alarm = 1;  // Every thread that writes here writes the same, so their order does not matter.
    return;
  }
  fahrenheit[i] = 1.8F * reading + 32.0F;
}
