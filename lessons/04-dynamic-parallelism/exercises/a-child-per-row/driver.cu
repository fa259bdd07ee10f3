#include "device_buffer.cuh"
#include "driver.hpp"

__global__ void scale_rows(int* values, const int* starts, const int* factors, int rows);

void driver::run_case(Case& test) {
  const auto upload = [&test](const char* name) {
    const int* host = test.array<int>(name);
    return DeviceBuffer<int>(std::vector<int>(host, host + test.bytes(name) / sizeof(int)));
  };
  DeviceBuffer<int> values = upload("values");
  const DeviceBuffer<int> starts = upload("starts"), factors = upload("factors");
  const int rows = test.value<int>("rows");
  scale_rows<<<(rows + 31) / 32, 32>>>(values.data(), starts.data(), factors.data(), rows);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(test.array<int>("values"), values.data(), values.bytes(), cudaMemcpyDeviceToHost));
}
