// The check launches a thread for each point, rounded up to whole blocks.
__global__ void evaluate(const float* coefficients, int terms, const float* x, float* values, float* slopes, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  // These stay in registers, so each array is touched once, however many terms there are.
  const float point = x[i];
  float value = 0.0F;
  float slope = 0.0F;
  // Horner's rule. The slope uses the value from the round before.
  for (int k = 0; k < terms; ++k) {
    slope = slope * point + value;
    value = value * point + coefficients[k];
  }
  values[i] = value;
  slopes[i] = slope;
}
