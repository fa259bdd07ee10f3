find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_executable(grade_with_stand_in stand_in.cpp)
target_link_libraries(grade_with_stand_in PRIVATE runner_parts project_warnings)
target_compile_options(grade_with_stand_in PRIVATE -O0)

set(suites intake archives roster marks folder reports)
if(CUDA_LESSONS_NVCC)
  list(APPEND suites real_check)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME grading.${suite} COMMAND Python3::Interpreter -B -m unittest -v test_${suite}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "CUDACXX=${CUDA_LESSONS_NVCC}" "RUNNER=$<TARGET_FILE:runner>"
    "STAND_IN=$<TARGET_FILE:grade_with_stand_in>" "RUNNER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
  set_tests_properties(grading.${suite} PROPERTIES LABELS grading TIMEOUT 900 ENVIRONMENT "${environment}")
endforeach()
