// y[i] = a * x[i] + y[i] for every i below n, whatever the size of the grid.
__global__ void scale_and_add(float a, const float* x, float* y, size_t n) {
  // TODO: give every element to exactly one thread.
}
