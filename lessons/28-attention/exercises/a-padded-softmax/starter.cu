#include <cfloat>

// The check launches one block of this many threads for each row.
constexpr int kThreads = 32;

// Each row has room for `width` scores, of which the first lengths[row] are real.
__global__ void softmax_padded(const float* scores, const int* lengths, float* weights, int width) {
  // TODO: write the softmax of the row's real scores, and zeros after them.
}
