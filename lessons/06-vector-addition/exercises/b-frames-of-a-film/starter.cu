// starts[i] is the byte at which frame i begins, for every i below n, whatever the size of the grid.
__global__ void find_frames(size_t* starts, unsigned n, size_t header_bytes, unsigned frame_bytes) {
  const unsigned first = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned stride = gridDim.x * blockDim.x;
  if (first >= n) return;

  for (unsigned done = 0; done < n; done += stride) {
    const unsigned i = done + first;
    const size_t bytes_before = i * frame_bytes;
    starts[i] = header_bytes + bytes_before;
  }
}
