// The check launches a thread for each meter, rounded up to whole blocks, once for each half hour.
__global__ void add_usage(const float* used, float* totals, float* memo, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float total = totals[i];
  const float wanted = used[i] + memo[i];
  const float next = total + wanted;
  // What we meant to add, less what was really added. The next launch makes up for it.
  memo[i] = wanted - (next - total);
  totals[i] = next;
}
