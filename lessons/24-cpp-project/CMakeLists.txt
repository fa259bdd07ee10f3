# The same library and caller as the Makefile's. This is a project of its own: configure it from this folder.

# [project]
cmake_minimum_required(VERSION 3.22)
project(smooth LANGUAGES CXX CUDA)

add_library(smooth SHARED smooth.cu)
target_include_directories(smooth PUBLIC .)
target_compile_features(smooth PRIVATE cuda_std_17)
set_target_properties(smooth PROPERTIES CUDA_VISIBILITY_PRESET hidden DEFINE_SYMBOL SMOOTH_BUILDING_DLL)

add_executable(caller main.cpp)
target_compile_features(caller PRIVATE cxx_std_17)
target_link_libraries(caller PRIVATE smooth)
# [/project]

# With a shared runtime, as for the emulator, the library's CUDA calls are left open until the program starts.
if(UNIX AND CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL "Shared")
  target_link_options(smooth INTERFACE LINKER:--allow-shlib-undefined)
endif()
