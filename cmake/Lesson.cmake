# add_lesson(FOLDER) makes the target lesson-NAME, the program lessons/NAME and the test lesson.NAME from FOLDER/lesson.json.
# Call choose_lesson_backend() first.
set(CUDA_LESSONS_ON auto CACHE STRING "Where the lessons' targets run: auto, gpu or cpu (the emulator)")

# Sets lesson_backend to gpu or cpu, and lesson_flags to the nvcc flags for it.
function(choose_lesson_backend)
  if(NOT CUDA_LESSONS_ON MATCHES "^(auto|gpu|cpu)$")
    message(FATAL_ERROR "CUDA_LESSONS_ON is '${CUDA_LESSONS_ON}'. Set it to auto, gpu or cpu.")
  endif()
  set(flags "")
  if(NOT CUDA_LESSONS_ON STREQUAL "cpu")
    find_gpu_architectures(architectures)
    execute_process(COMMAND "${CUDA_LESSONS_NVCC}" --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
    foreach(sm IN LISTS architectures)
      if(known MATCHES "sm_${sm}\n")
        list(APPEND flags -gencode "arch=compute_${sm},code=sm_${sm}")
      else()
        message(WARNING "${CUDA_LESSONS_NVCC} cannot build for this GPU (sm_${sm}). scripts/runner doctor says more.")
      endif()
    endforeach()
  endif()

  if(flags)
    set(backend gpu)
  elseif(CUDA_LESSONS_ON STREQUAL "gpu")
    message(FATAL_ERROR "CUDA_LESSONS_ON is gpu, but no usable GPU was found. scripts/runner doctor says why.")
  else()
    set(backend cpu)
    set(flags -arch=sm_80 -cudart shared --no-compress -lineinfo -g)
  endif()
  list(APPEND flags -std=c++17 -Wno-deprecated-gpu-targets -Xcompiler=-Wall,-Wextra)
  if(CUDA_LESSONS_WERROR)
    list(APPEND flags -Werror=all-warnings -Xcompiler=-Werror)
  endif()
  if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    list(APPEND flags -ccbin "$ENV{CUDAHOSTCXX}")
  elseif(EXISTS "${CUDA_LESSONS_TOOLCHAIN}/choice/gpu/host/g++")
    list(APPEND flags -ccbin "${CUDA_LESSONS_TOOLCHAIN}/choice/gpu/host/g++")
  endif()
  message(STATUS "The lessons run on: ${backend}")
  set(lesson_backend ${backend} PARENT_SCOPE)
  set(lesson_flags "${flags}" PARENT_SCOPE)
endfunction()

# Sets OUT to the array under KEY, or to nothing if there is none.
function(json_array out json key)
  set(items "")
  string(JSON count ERROR_VARIABLE absent LENGTH "${json}" ${key})
  if(NOT absent AND count GREATER 0)
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON item GET "${json}" ${key} ${index})
      list(APPEND items "${item}")
    endforeach()
  endif()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

function(add_skipped_test test reason)
  add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: ${reason}")
  set_tests_properties(${test} PROPERTIES LABELS "lesson;${lesson_backend}" SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

# Sets OUT to the toolkit's cublas_v2.h, or to nothing. The next build configures again if that changes.
function(find_cublas_header out)
  file(REAL_PATH "${CUDA_LESSONS_NVCC}" nvcc)
  cmake_path(GET nvcc PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH top)
  file(GLOB headers CONFIGURE_DEPENDS "${top}/include/cublas_v2.h" "${top}/targets/*/include/cublas_v2.h")
  set(${out} "${headers}" PARENT_SCOPE)
endfunction()

# The runner finds out whether PyTorch is there and fit for use.
function(add_pytorch_test test id)
  add_test(NAME ${test} COMMAND "${PROJECT_BINARY_DIR}/bin/runner" check ${id} --on ${lesson_backend})
  set_tests_properties(${test} PROPERTIES LABELS "lesson;${lesson_backend}" SKIP_RETURN_CODE 3 TIMEOUT 900
    ENVIRONMENT "CUDACXX=${CUDA_LESSONS_NVCC}")
endfunction()

function(add_lesson folder)
  cmake_path(GET folder FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/lesson.json")
  file(READ "${folder}/lesson.json" manifest)
  json_array(sources "${manifest}" sources)
  json_array(libraries "${manifest}" libraries)
  if(NOT sources)
    # Not fatal: the runner must still build, since it is what says what is wrong with a manifest.
    add_custom_target(lesson-${name} ALL
      COMMAND "${CMAKE_COMMAND}" -E echo "${folder}/lesson.json is not valid JSON, or lists no sources"
      COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
    return()
  endif()
  string(REGEX MATCH "^[0-9]+" id "${name}")
  set(test lesson.${name})
  if("cublas" IN_LIST libraries)
    find_cublas_header(header)
    if(NOT header)
      set(reason "lesson ${id} needs cuBLAS. scripts/runner check ${id} installs it, or says how to")
      message(STATUS "Skipped: ${reason}")
      add_skipped_test(${test} "${reason}")
      return()
    endif()
  endif()
  string(JSON script ERROR_VARIABLE absent GET "${manifest}" pytorch)
  if(NOT absent)
    add_pytorch_test(${test} ${id})
    string(APPEND test .kernels)
  endif()

  list(TRANSFORM libraries PREPEND -l)
  set(nvcc "${CUDA_LESSONS_NVCC}" ${lesson_flags})
  string(JSON rdc ERROR_VARIABLE absent GET "${manifest}" rdc)
  if(rdc)
    list(APPEND nvcc -rdc=true)
  endif()

  string(JSON sm_90a ERROR_VARIABLE absent GET "${manifest}" sm_90a)
  if(sm_90a)
    list(TRANSFORM nvcc REPLACE "^arch=compute_90,code=sm_90$" "arch=compute_90a,code=sm_90a")
  endif()

  set(objects "")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/objects/${name}")
  foreach(source IN LISTS sources)
    string(REPLACE "/" "-" object "${source}.o")
    set(object "objects/${name}/${object}")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${nvcc} -c "${folder}/${source}" -o "${object}" -MMD -MF "${object}.d"
      DEPENDS "${folder}/${source}" "${CUDA_LESSONS_NVCC}"
      DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${object}.d"
      COMMENT "Building CUDA object ${name}/${source}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  set(environment "")
  if(lesson_backend STREQUAL "cpu")
    # So that the program finds the emulator when it is started by hand.
    set(environment "LD_RUN_PATH=$ORIGIN/../${CUDA_LESSONS_EMULATOR_DIR}")
  endif()
  add_custom_command(OUTPUT "${name}"
    COMMAND "${CMAKE_COMMAND}" -E env ${environment} ${nvcc} ${objects} ${libraries} -o "${name}"
    DEPENDS ${objects}
    COMMENT "Linking CUDA executable lessons/${name}" VERBATIM)
  add_custom_target(lesson-${name} ALL DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${name}")

  add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set_tests_properties(${test} PROPERTIES LABELS "lesson;${lesson_backend}" SKIP_RETURN_CODE 77 TIMEOUT 300)
  if(lesson_backend STREQUAL "cpu")
    if(TARGET emulator)
      add_dependencies(lesson-${name} emulator)
    endif()
    set_tests_properties(${test} PROPERTIES ENVIRONMENT_MODIFICATION
      "LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/${CUDA_LESSONS_EMULATOR_DIR}")
  endif()
endfunction()
