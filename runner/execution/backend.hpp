#pragma once

#include "toolchain/toolkit.hpp"

namespace runner {

enum class BackendChoice : uint8_t { kAuto, kGpu, kCpu, kCpuByDefault };

// Where programs run, and how to build for that.
struct Backend {
  bool on_gpu = false;
  Toolkit toolkit;
  Strings flags;
  int gpu_architecture = 0;                        // 86 is compute capability 8.6; 0 on the emulator
  std::string notice;                              // which was chosen, and why
  std::string warning;                             // a problem with the GPU
  bool gpu_unusable = false;                       // there is one, but `auto` had to pass it over
  std::map<std::string, std::string> environment;  // for the program
  Strings launcher;                                // a tool and its options, to run the program under

  const char* name() const { return on_gpu ? "gpu" : "cpu"; }
};

// The flags for a program that uses Hopper's own instructions where it can. They differ only on a Hopper card.
Strings flags_with_sm_90a(const Backend& backend);

Backend emulator_backend(Toolkit toolkit, std::string notice);

// Throws Error if there is no toolkit, or if the GPU is demanded and cannot be used.
Backend choose_backend(BackendChoice choice);

}  // namespace runner
