__global__ void square(const int* in, int* out, int n) {
  // TODO: square each element.
}
