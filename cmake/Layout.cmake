# The build tree has the shape of an installation, so the runner finds its parts the same way in both:
#   bin/runner   lib/cuda-lessons/emulator/   share/cuda-lessons/{lessons,common,docs,templates}
set(CUDA_LESSONS_EMULATOR_DIR lib/cuda-lessons/emulator)
set(CUDA_LESSONS_DATA_DIR share/cuda-lessons)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${CUDA_LESSONS_DATA_DIR}")
file(REAL_PATH "${PROJECT_BINARY_DIR}/${CUDA_LESSONS_DATA_DIR}" data_dir)
file(REAL_PATH "${PROJECT_SOURCE_DIR}" source_dir)
foreach(folder lessons common docs templates)
  file(RELATIVE_PATH link_target "${data_dir}" "${source_dir}/${folder}")
  file(CREATE_LINK "${link_target}" "${data_dir}/${folder}" SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION ${CUDA_LESSONS_DATA_DIR}
    REGEX "/lessons/CMakeLists\\.txt$" EXCLUDE PATTERN __pycache__ EXCLUDE)
endforeach()
# An exported autograder installs its compiler with these.
install(DIRECTORY scripts/setup DESTINATION ${CUDA_LESSONS_DATA_DIR}/scripts)
