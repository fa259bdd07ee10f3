file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(emulator_tests ${unit_sources})
target_link_libraries(emulator_tests PRIVATE emulator_core GTest::gtest_main)
target_compile_options(emulator_tests PRIVATE -O0)
compile_folders_together(emulator_tests)
set_source_files_properties(unit/traffic_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "RECORDINGS=\"${CMAKE_CURRENT_SOURCE_DIR}/recorder/h200.txt\"")
gtest_discover_tests(emulator_tests TEST_PREFIX emulator. DISCOVERY_MODE PRE_TEST PROPERTIES LABELS emulator)

add_executable(fuzz_parsers fuzz/fuzz_parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE emulator_core)

if(NOT CUDA_LESSONS_NVCC)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# add_emulator_test(NAME PYTHON_ARGUMENT...). A test compiles the programs that it needs, and keeps them.
function(add_emulator_test name)
  add_test(NAME emulator.${name} COMMAND Python3::Interpreter -B ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "CUDACXX=${CUDA_LESSONS_NVCC}" "EMULATOR_DIR=${PROJECT_BINARY_DIR}/${CUDA_LESSONS_EMULATOR_DIR}"
    "PROGRAM_DIR=${CMAKE_CURRENT_BINARY_DIR}/programs" "FUZZER=$<TARGET_FILE:fuzz_parsers>")
  set_tests_properties(emulator.${name} PROPERTIES
    LABELS emulator TIMEOUT 900 SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "(^|OK \\()skipped=" ENVIRONMENT "${environment}")
endfunction()

# NAME.out, beside NAME.cu, is what a real GPU printed.
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/cases" cases/*.out)
list(FILTER cases EXCLUDE REGEX "\\.cuda[0-9]+\\.out$")
list(TRANSFORM cases REPLACE "\\.out$" "")
foreach(case IN LISTS cases)
  add_emulator_test(output.${case} check_case.py output "${CMAKE_CURRENT_SOURCE_DIR}/cases/${case}.cu")
endforeach()

# The correct programs must be clean under the sanitizer. runtime_errors misuses the API on purpose.
list(FILTER cases INCLUDE REGEX "^behaviour/")
list(REMOVE_ITEM cases behaviour/runtime_errors)
list(APPEND cases barrier_pipeline uncommon_code)
foreach(case IN LISTS cases)
  add_emulator_test(clean.${case} check_case.py clean "${CMAKE_CURRENT_SOURCE_DIR}/cases/${case}.cu")
endforeach()

file(GLOB bugs CONFIGURE_DEPENDS cases/bugs/*.cu)
foreach(source IN LISTS bugs)
  cmake_path(GET source STEM name)
  add_emulator_test(bug.${name} check_case.py bug "${source}")
endforeach()

file(GLOB counted CONFIGURE_DEPENDS cases/counters/*.cu)
foreach(source IN LISTS counted)
  cmake_path(GET source STEM name)
  add_emulator_test(counters.${name} check_case.py counters "${source}")
endforeach()

foreach(suite execution runtime damaged_code scenarios textures libraries)
  add_emulator_test(${suite} -m unittest -v test_${suite})
endforeach()

add_emulator_test(numerics -m numerics.check_forms)
