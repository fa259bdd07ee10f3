// clang includes this header, which CUDA 12 removed.
