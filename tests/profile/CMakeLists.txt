find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(suites nsight)
if(CUDA_LESSONS_NVCC)
  list(APPEND suites report page)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME profile.${suite} COMMAND Python3::Interpreter -B -m unittest -v test_${suite}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "CUDACXX=${CUDA_LESSONS_NVCC}" "RUNNER=$<TARGET_FILE:runner>" "RUNNER_LANG=en" "COLUMNS=100"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support"
    "RUNNER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache" "STAND_IN_DRIVER_DIR=$<TARGET_FILE_DIR:stand_in_driver>")
  set_tests_properties(profile.${suite} PROPERTIES
    LABELS profile TIMEOUT 900 ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()
