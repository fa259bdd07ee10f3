#include "check.cuh"

struct Bank {
  int* balances;
  int count;
  int rate;  // This year's, in percent.
};

__global__ void end_of_year(Bank* bank) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < bank->count) bank->balances[i] += bank->balances[i] * bank->rate / 100;
}

// `balances` and `rates` are in ordinary host memory.
void add_interest(int* balances, int count, const int* rates, int years) {
  Bank* bank = nullptr;
  CUDA_CHECK(cudaMallocManaged(&bank, sizeof(Bank)));
  CUDA_CHECK(cudaMallocManaged(&bank->balances, count * sizeof(int)));
  bank->count = count;
  for (int i = 0; i < count; ++i) bank->balances[i] = balances[i];

  constexpr int kThreads = 128;
  for (int year = 0; year < years; ++year) {
    bank->rate = rates[year];
    end_of_year<<<(count + kThreads - 1) / kThreads, kThreads>>>(bank);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());  // The kernel must be done with this rate before the host writes the next.
  }

  for (int i = 0; i < count; ++i) balances[i] = bank->balances[i];
  CUDA_CHECK(cudaFree(bank->balances));  // The inside first: its address is kept in the outside.
  CUDA_CHECK(cudaFree(bank));
}
