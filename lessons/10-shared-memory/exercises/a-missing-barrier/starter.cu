// The check launches blocks of this many threads.
constexpr int kThreads = 128;

// Each block writes its own piece of `in` to `out`, backwards.
__global__ void reverse_pieces(const int* in, int* out, int n) {
  __shared__ int piece[kThreads];
  const int start = blockIdx.x * kThreads;
  const int length = min(kThreads, n - start);
  const int t = threadIdx.x;

  if (t < length) piece[t] = in[start + t];
  if (t < length) out[start + t] = piece[length - 1 - t];
}
