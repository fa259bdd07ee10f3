// 我的解答：每个线程处理若干个元素
__global__ void scale_and_add(float a, const float* x, const float* y, float* out, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = a * x[i] + y[i];
}
