// One kernel for each thing that a judge can describe.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>

constexpr dim3 kBlock(8, 4);

struct Point {
  float x;
  int tag;
};

struct Row {
  const int* values;
  int length;
};

__constant__ float weights[3];

__global__ void move(Point* points, Point step, int n) {
  if (threadIdx.x < n) points[threadIdx.x].x += step.x * weights[threadIdx.x % 3];
}

__global__ void sum_rows(const Row* rows, Row extra, long long* sums, bool negate) {
  long long sum = extra.values[0];
  for (int i = 0; i < rows[threadIdx.x].length; ++i) sum += rows[threadIdx.x].values[i] * 4000000007000LL;
  sums[threadIdx.x] = negate ? -sum : sum;
}

__global__ void shift(cudaTextureObject_t image, cudaTextureObject_t gains, float* out, int width, int height,
                      size_t pitch) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  out[y * pitch + x] = tex2D<unsigned char>(image, x + 1, y) * tex1Dfetch<float2>(gains, y).y;
}

__global__ void narrow(const __half* in, __nv_bfloat16* out, double factor) {
  out[threadIdx.x] = __float2bfloat16(__half2float(in[threadIdx.x]) * static_cast<float>(factor));
}

template <int kLeast>
__global__ void select(const int* in, int* staged, int* count, int n) {
  extern __shared__ int tile[];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = in[i];
  if (tile[threadIdx.x] >= kLeast) staged[atomicAdd(count, 1)] = tile[threadIdx.x];
}

__global__ void publish(const int* staged, const int* count, int* kept, int* largest) {
  for (int i = 0; i < *count; ++i) kept[i] = staged[i];
  *largest = 0;
  for (int i = 0; i < *count; ++i) *largest = staged[i] > staged[*largest] ? i : *largest;
  *largest = staged[*largest];
  printf("kept %d\n", *count);
}
