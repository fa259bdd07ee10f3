#pragma once

#include <cstddef>

enum class Outcome { kDone, kNoMemory, kRefused, kKernelFailed };

// The server defines this. It launches the current job's kernel, and neither checks nor waits.
// A kernel that ends well leaves its result in workspace[0].
void launch_job(int* workspace);

// To be finished in your file. `result` points to host memory.
Outcome run_job(std::size_t workspace_bytes, int* result);
