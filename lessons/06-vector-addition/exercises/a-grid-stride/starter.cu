// out[i] = a * x[i] + y[i] for every i below n, whatever the size of the grid.
__global__ void scale_and_add(float a, const float* x, const float* y, float* out, size_t n) {
  // TODO: give every element to exactly one thread.
}
