// For clangd only: what nvcc declares before it reads a file. It lets an old clangd read a newer toolkit's headers.
#pragma once
#pragma clang system_header

#if __clang_major__ < 16
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__  // That header needs texture references, which CUDA 12 removed.
#endif
#include <__clang_cuda_runtime_wrapper.h>

// What <<<...>>> calls when clang cannot tell the toolkit's version.
extern "C" __host__ __device__ unsigned cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                          cudaStream_t stream = nullptr);

// Templates, so that they give way to the declarations in a clang that has them.
template <class T>
__device__ T __reduce_add_sync(unsigned mask, T value);
template <class T>
__device__ T __reduce_min_sync(unsigned mask, T value);
template <class T>
__device__ T __reduce_max_sync(unsigned mask, T value);
