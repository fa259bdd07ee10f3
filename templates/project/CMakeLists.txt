cmake_minimum_required(VERSION 3.22)
include(local.cmake OPTIONAL)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(choose_architecture TRUE)
endif()
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Debug, Release or RelWithDebInfo")

project(@NAME@ LANGUAGES CXX CUDA)

# Build for this machine's GPU if nvcc knows it, else for compute capability 8.0, which the emulator has.
if(choose_architecture)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE cards ERROR_QUIET TIMEOUT 20)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known)
  set(architecture 80)
  if(cards MATCHES "^([0-9]+)\\.([0-9])")
    set(card "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    if(known MATCHES "sm_${card}[\r\n]")
      set(architecture ${card})
    endif()
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "Compute capabilities, such as 75;86" FORCE)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)  # The emulator stands in for the shared runtime.

add_library(kernels STATIC saxpy.cu)
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
# So that the programs find the toolkit's runtime wherever it is installed.
list(APPEND CMAKE_BUILD_RPATH ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
list(FILTER CMAKE_BUILD_RPATH EXCLUDE REGEX "/stubs$")

add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels)

add_executable(saxpy_test test.cpp)
target_link_libraries(saxpy_test PRIVATE kernels)

# The runner of cuda-lessons takes a working GPU, else the emulator. Without it, the test needs a GPU.
enable_testing()
find_program(RUNNER runner)
if(RUNNER)
  add_test(NAME saxpy COMMAND "${RUNNER}" check $<TARGET_FILE:saxpy_test>)
else()
  add_test(NAME saxpy COMMAND saxpy_test)
endif()
