#include "jobs.hpp"

// Gives the current job a workspace on the device, runs it, and fetches its result.
Outcome run_job(std::size_t workspace_bytes, int* result) {
  // TODO: notice each way in which this can fail, and tidy up after it.
  int* workspace = nullptr;
  cudaMalloc(&workspace, workspace_bytes);
  launch_job(workspace);
  cudaMemcpy(result, workspace, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(workspace);
  return Outcome::kDone;
}
