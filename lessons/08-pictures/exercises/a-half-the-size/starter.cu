// The check launches blocks of this shape, and enough of them to cover `out`.
constexpr int kBlockWidth = 32;
constexpr int kBlockHeight = 8;

// `width` and `height` are those of `in`. The pitches are in bytes.
__global__ void halve(const unsigned char* in, size_t in_pitch, int width, int height, unsigned char* out,
                      size_t out_pitch) {
  // TODO: compute one pixel of `out`.
}
