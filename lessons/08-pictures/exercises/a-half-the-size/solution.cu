// The check launches blocks of this shape, and enough of them to cover `out`.
constexpr int kBlockWidth = 32;
constexpr int kBlockHeight = 8;

// `width` and `height` are those of `in`. The pitches are in bytes.
__global__ void halve(const unsigned char* in, size_t in_pitch, int width, int height, unsigned char* out,
                      size_t out_pitch) {
  const int x = blockIdx.x * kBlockWidth + threadIdx.x;
  const int y = blockIdx.y * kBlockHeight + threadIdx.y;
  if (x >= (width + 1) / 2 || y >= (height + 1) / 2) return;

  // The guard vouches only for the square's top left corner.
  const int left = 2 * x;
  const int right = min(left + 1, width - 1);
  const unsigned char* upper = in + 2 * y * in_pitch;
  const unsigned char* lower = in + min(2 * y + 1, height - 1) * in_pitch;

  const int sum = upper[left] + upper[right] + lower[left] + lower[right];
  out[y * out_pitch + x] = static_cast<unsigned char>(sum / 4);
}
