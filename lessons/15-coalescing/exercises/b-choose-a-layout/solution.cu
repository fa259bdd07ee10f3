// A record is: x, y, height, radius, mass, speed, temperature, charge.
constexpr int kFields = 8;
constexpr int kHeight = 2;
constexpr int kSpeed = 5;
constexpr float kGravity = 9.8F;

// All the drops' heights lie together, and so does each other field: a struct of arrays.
__device__ int place_of(int drop, int field, int n) { return field * n + drop; }

// The check launches each kernel with a thread for each drop, rounded up to whole blocks.
__global__ void pack(const float* records, float* store, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int field = 0; field < kFields; ++field) store[place_of(i, field, n)] = records[i * kFields + field];
}

__global__ void fall(float* store, int n, float step) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float speed = store[place_of(i, kSpeed, n)];
  store[place_of(i, kHeight, n)] -= speed * step;
  store[place_of(i, kSpeed, n)] = speed + kGravity * step;
}

__global__ void unpack(const float* store, float* records, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int field = 0; field < kFields; ++field) records[i * kFields + field] = store[place_of(i, field, n)];
}
