# This machine's paths, as `runner new` found them. One that is no longer there is passed over.
set(local_nvcc @NVCC_CMAKE@)
set(local_host_compiler @HOST_COMPILER_CMAKE@)
set(local_runner @RUNNER_CMAKE@)

if(EXISTS "${local_nvcc}" AND NOT DEFINED CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER "${local_nvcc}" CACHE FILEPATH "nvcc")
  if(EXISTS "${local_host_compiler}" AND NOT DEFINED CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
    set(CMAKE_CUDA_HOST_COMPILER "${local_host_compiler}" CACHE FILEPATH "The host compiler that nvcc accepts")
  endif()
endif()
if(EXISTS "${local_runner}")
  set(RUNNER "${local_runner}" CACHE FILEPATH "The runner of cuda-lessons")
endif()
