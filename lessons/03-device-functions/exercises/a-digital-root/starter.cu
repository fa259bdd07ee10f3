#include "roots.cuh"

// TODO: define digital_root, which the kernel in roots.cu calls.
