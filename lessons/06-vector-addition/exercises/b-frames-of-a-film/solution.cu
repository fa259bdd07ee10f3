// starts[i] is the byte at which frame i begins, for every i below n, whatever the size of the grid.
__global__ void find_frames(size_t* starts, unsigned n, size_t header_bytes, unsigned frame_bytes) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;

  // The condition guards every round, including a last one that only some threads need.
  for (size_t i = first; i < n; i += stride) {
    const size_t bytes_before = i * frame_bytes;  // i has 64 bits, so the product has too.
    starts[i] = header_bytes + bytes_before;
  }
}
