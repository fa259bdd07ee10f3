// y[i] = a * x[i] + y[i] for every i below n, whatever the size of the grid.
__global__ void scale_and_add(float a, const float* x, float* y, size_t n) {
  // The casts come first, so that the products cannot overflow 32 bits.
  const size_t first = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t stride = static_cast<size_t>(gridDim.x) * blockDim.x;
  for (size_t i = first; i < n; i += stride) {
    y[i] = a * x[i] + y[i];
  }
}
