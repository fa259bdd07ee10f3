#pragma once

#include "device.hpp"

namespace harness {

// Makes the buffers and launches that `case_file` lists, and writes to `result_file` what the buffers then hold, or
// the error that stopped it. False after an error.
bool play_case(Device& device, const char* case_file, const char* result_file);

}  // namespace harness
