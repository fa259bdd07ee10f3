# Timing needs a GPU. Here each lesson's bench.cu must compile for Hopper, with no warning and no spill, and pass its
# small checks on the emulator.
if(NOT CUDA_LESSONS_NVCC)
  return()
endif()

file(REAL_PATH "${CUDA_LESSONS_NVCC}" nvcc)
cmake_path(GET nvcc PARENT_PATH bin)
file(GLOB cublas_header "${bin}/../include/cublas_v2.h" "${bin}/../targets/*/include/cublas_v2.h")

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lessons/*/bench.cu")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  # The toolkit that set-up installs has no cuBLAS. The lesson's own program has the same kernels.
  file(READ "${folder}/lesson.json" manifest)
  string(JSON peers ERROR_VARIABLE absent GET "${manifest}" bench peers)
  if(peers STREQUAL "cublas" AND NOT cublas_header)
    set(source "${folder}/main.cu")
  endif()
  add_test(NAME gpu-benchmarks.${name}
    COMMAND "${CUDA_LESSONS_NVCC}" -std=c++17 -gencode=arch=compute_90a,code=sm_90a -Werror all-warnings
      -Xptxas -warn-spills -cubin "${source}" -o ${name}.cubin)
  # ptxas reports a wgmma that it had to serialise as a remark, not as a warning.
  set_tests_properties(gpu-benchmarks.${name} PROPERTIES LABELS gpu-benchmarks TIMEOUT 600
    FAIL_REGULAR_EXPRESSION "Potential Performance Loss")
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME gpu-benchmarks.checks COMMAND Python3::Interpreter -B -m unittest -v test_checks
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(gpu-benchmarks.checks PROPERTIES LABELS gpu-benchmarks TIMEOUT 900
  ENVIRONMENT "CUDACXX=${CUDA_LESSONS_NVCC};RUNNER=${PROJECT_BINARY_DIR}/bin/runner")
