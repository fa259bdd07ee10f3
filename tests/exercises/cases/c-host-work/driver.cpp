#include "driver.hpp"

#include <cuda_runtime_api.h>

cudaError_t work(float* values, int n, float factor);

void driver::run_case(Case& test) {
  *test.array<int>("error") = work(test.array<float>("values"), test.value<int>("n"), test.value<float>("factor"));
}
