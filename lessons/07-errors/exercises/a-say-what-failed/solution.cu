#include "jobs.hpp"

// It owns nothing, so it may return at any point.
static Outcome launch_and_fetch(int* workspace, int* result) {
  launch_job(workspace);
  if (cudaGetLastError() != cudaSuccess) return Outcome::kRefused;  // Reading the slot also empties it.

  // The copy waits for the kernel, and so delivers its fault.
  int fetched = 0;
  if (cudaMemcpy(&fetched, workspace, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess) {
    return Outcome::kKernelFailed;
  }
  *result = fetched;
  return Outcome::kDone;
}

// Gives the current job a workspace on the device, runs it, and fetches its result.
Outcome run_job(std::size_t workspace_bytes, int* result) {
  int* workspace = nullptr;
  if (cudaMalloc(&workspace, workspace_bytes) != cudaSuccess) {
    cudaGetLastError();  // Otherwise the next launch would be blamed.
    return Outcome::kNoMemory;
  }
  const Outcome outcome = launch_and_fetch(workspace, result);
  cudaFree(workspace);  // This fails only after a sticky error, which the outcome already reports.
  return outcome;
}
