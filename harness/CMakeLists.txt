# The harness is installed with the emulator. The runner embeds include/, for the judges and drivers that it compiles.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(exercise-harness ${sources})
target_include_directories(exercise-harness PRIVATE include)
target_link_libraries(exercise-harness PRIVATE project_warnings ${CMAKE_DL_LIBS})
target_compile_options(exercise-harness PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
set_target_properties(exercise-harness PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CUDA_LESSONS_EMULATOR_DIR}")
add_dependencies(emulator exercise-harness)
install(TARGETS exercise-harness RUNTIME DESTINATION ${CUDA_LESSONS_EMULATOR_DIR})
