// The check launches a thread for each meter, rounded up to whole blocks, once for each half hour.
__global__ void add_usage(const float* used, float* totals, float* memo, int n) {
  // Your code goes here.
}
