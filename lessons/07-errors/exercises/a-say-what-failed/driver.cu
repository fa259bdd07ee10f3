#undef NDEBUG
#include <cassert>

#include "driver.hpp"
#include "jobs.hpp"

namespace {

struct Job {
  int blocks, threads, number;
} current_job;

__global__ void square(int* workspace, int number) {
  assert(number > 0);
  if (threadIdx.x == 0) workspace[0] = number * number;
}

}  // namespace

void launch_job(int* workspace) { square<<<current_job.blocks, current_job.threads>>>(workspace, current_job.number); }

void driver::run_case(Case& test) {
  int* results = test.array<int>("results");
  int* report = test.array<int>("report");
  const int* numbers = test.array<int>("numbers");

  current_job = {test.value<int>("blocks"), test.value<int>("threads"), numbers[0]};
  report[0] = static_cast<int>(run_job(test.value<std::size_t>("workspace_bytes"), &results[0]));
  if (numbers[0] <= 0) return;  // The failed assert is sticky, so no job can follow.
  report[1] = cudaGetLastError();

  current_job = {1, 1, numbers[1]};
  report[2] = static_cast<int>(run_job(sizeof(int), &results[1]));
}
