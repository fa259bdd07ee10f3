#pragma once

#include "base/files.hpp"
#include "base/strings.hpp"

namespace runner {

// How a compiled program finds the libraries that it calls.
struct Executable {
  Strings libraries;                 // the names of those that it loads
  Strings imports;                   // the functions that it takes from them
  bool has_overriding_path = false;  // RPATH, which unlike RUNPATH is searched before LD_LIBRARY_PATH
  bool has_own_runtime = false;      // CUDA's, linked statically
};

// Nothing if the file is not a compiled program.
std::optional<Executable> inspect_executable(const fs::path& path);

}  // namespace runner
