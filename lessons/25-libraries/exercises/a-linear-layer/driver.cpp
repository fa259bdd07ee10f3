#include <cublas_v2.h>

#include "device_buffer.cuh"
#include "driver.hpp"

cublasStatus_t add_layer(cublasHandle_t handle, const float* x, const float* w, float* y, int batch, int inputs,
                         int outputs, int x_pitch);

void driver::run_case(Case& test) {
  const auto upload = [&test](const char* name) {
    const float* host = test.array<float>(name);
    return DeviceBuffer<float>(std::vector<float>(host, host + test.bytes(name) / sizeof(float)));
  };
  const DeviceBuffer<float> x = upload("x"), w = upload("w");
  DeviceBuffer<float> y = upload("y");
  cublasHandle_t handle = nullptr;
  cublasStatus_t status = cublasCreate(&handle);
  if (status == CUBLAS_STATUS_SUCCESS) {
    status = add_layer(handle, x.data(), w.data(), y.data(), test.value<int>("batch"), test.value<int>("inputs"),
                       test.value<int>("outputs"), test.value<int>("x_pitch"));
    CUDA_CHECK(cudaMemcpy(test.array<float>("y"), y.data(), y.bytes(), cudaMemcpyDeviceToHost));
    cublasDestroy(handle);
  }
  if (status == CUBLAS_STATUS_SUCCESS) return;
  std::fprintf(stderr, "cuBLAS: %s\n", cublasGetStatusString(status));
  std::exit(EXIT_FAILURE);
}
