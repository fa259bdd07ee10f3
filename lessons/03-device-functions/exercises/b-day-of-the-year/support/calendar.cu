#include "calendar.cuh"
#include "device_buffer.cuh"

__device__ bool is_leap_year(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

__global__ void number_days(const int* years, const int* months, const int* days, int* numbers, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) numbers[i] = day_of_year(Date{years[i], months[i], days[i]});
}

std::vector<int> day_numbers(const std::vector<int>& years, const std::vector<int>& months,
                             const std::vector<int>& days) {
  constexpr int kThreads = 64;
  const int count = static_cast<int>(years.size());
  const DeviceBuffer<int> device_years(years), device_months(months), device_days(days);
  DeviceBuffer<int> numbers(count);
  number_days<<<(count + kThreads - 1) / kThreads, kThreads>>>(device_years.data(), device_months.data(),
                                                               device_days.data(), numbers.data(), count);
  CUDA_CHECK(cudaGetLastError());
  return numbers.to_host();
}
