// The check covers `out` with blocks of 32 by 8 threads. A pixel is a uchar3.
__global__ void crop(const unsigned char* in, size_t in_pitch, int left, int top, unsigned char* out, size_t out_pitch,
                     int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // A pitch need not be a whole number of pixels: step to the row in bytes, and only then count pixels.
  const uchar3* in_row = reinterpret_cast<const uchar3*>(in + (top + y) * in_pitch);
  uchar3* out_row = reinterpret_cast<uchar3*>(out + y * out_pitch);
  out_row[x] = in_row[left + x];
}
