#include <cuda_runtime.h>

#include <new>

#include "totals.h"

struct Totals {
  size_t length;
  int* sums;      // On the device.
  int* incoming;  // On the device: room for the values of one call.
};

namespace {

constexpr int kThreads = 128;

__global__ void add_values(int* sums, const int* values, size_t length) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < length) sums[i] += values[i];
}

}  // namespace

int totals_create(size_t length, Totals** totals) {
  if (totals == nullptr) return kTotalsBadArgument;
  *totals = nullptr;
  if (length == 0) return kTotalsBadArgument;
  Totals* made = new (std::nothrow) Totals{length, nullptr, nullptr};  // No exception may reach a C caller.
  if (made == nullptr) return cudaErrorMemoryAllocation;

  const size_t bytes = length * sizeof(int);
  cudaError_t status = bytes / sizeof(int) == length ? cudaMalloc(&made->sums, bytes) : cudaErrorMemoryAllocation;
  if (status == cudaSuccess) status = cudaMalloc(&made->incoming, bytes);
  if (status == cudaSuccess) status = cudaMemset(made->sums, 0, bytes);
  if (status != cudaSuccess) {
    totals_destroy(made);
    return status;
  }
  *totals = made;
  return 0;
}

int totals_add(Totals* totals, const int* values) {
  if (totals == nullptr || values == nullptr) return kTotalsBadArgument;
  const cudaError_t status = cudaMemcpy(totals->incoming, values, totals->length * sizeof(int), cudaMemcpyHostToDevice);
  if (status != cudaSuccess) return status;
  const auto blocks = static_cast<unsigned>((totals->length + kThreads - 1) / kThreads);
  cudaGetLastError();  // Forgets an error that an earlier call has already returned.
  add_values<<<blocks, kThreads>>>(totals->sums, totals->incoming, totals->length);
  return cudaGetLastError();
}

int totals_read(const Totals* totals, int* sums) {
  if (totals == nullptr || sums == nullptr) return kTotalsBadArgument;
  return cudaMemcpy(sums, totals->sums, totals->length * sizeof(int), cudaMemcpyDeviceToHost);
}

void totals_destroy(Totals* totals) {
  if (totals == nullptr) return;
  cudaFree(totals->sums);
  cudaFree(totals->incoming);
  delete totals;
}
