// The check launches a thread for each point, rounded up to whole blocks.
__global__ void evaluate(const float* coefficients, int terms, const float* x, float* values, float* slopes, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  values[i] = 0.0F;
  slopes[i] = 0.0F;
  // Horner's rule. The slope uses the value from the round before.
  for (int k = 0; k < terms; ++k) {
    slopes[i] = slopes[i] * x[i] + values[i];
    values[i] = values[i] * x[i] + coefficients[k];
  }
}
