// Steps 3 to 5 as a shared library, for beside_pytorch.py. The pointers are device addresses.

#include "step3_unfused.cuh"
#include "step4_fused.cuh"
#include "step5_tensor_cores.cuh"

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C"
#endif

// Queues one step in the default stream. Returns null, or what went wrong.
EXPORT const char* attend(int step, const __half* q, const __half* k, const __half* v, __half* out, float* scores,
                          int heads, int length) {
  const Attention problem{q, k, v, out, heads, length};
  static const bool has_step_5 = has_tensor_core_step();
  if (step == 5 && !has_step_5) return "needs compute capability 8.0";
  if (step == 3) attend_unfused(problem, scores);
  if (step == 4) attend_fused(problem);
  if (step == 5) attend_tensor_cores(problem);
  const cudaError_t status = cudaGetLastError();
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}
