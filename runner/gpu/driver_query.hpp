#pragma once

namespace runner {

// Started with only this argument, the runner calls `query_driver` and exits.
inline constexpr const char* kDriverQueryArgument = "--internal-query-driver";

inline constexpr int kNoDevice = 100;  // CUDA_ERROR_NO_DEVICE

// Loads the driver, and prints one fact a line, "done" last:
//   no-library MESSAGE | library PATH | driver VERSION | device SM NAME | call NAME | error CODE | error-name NAME
[[noreturn]] void query_driver();

}  // namespace runner
