// Reverses the n samples in place, whatever the size of the grid.
__global__ void reverse(float* samples, size_t n) {
  // TODO: move every sample to its new place.
}
