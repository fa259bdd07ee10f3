#pragma once

#include <map>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace runner {

// One program to build. Paths are absolute.
struct BuildRequest {
  std::string name;  // of the executable
  std::vector<fs::path> sources;
  std::vector<fs::path> link_inputs;  // objects and libraries given as files
  bool rdc = false;
  bool object_only = false;  // the result is the object of the one source, for other requests to link
  std::vector<fs::path> include_folders;
  Strings definitions;
  Strings libraries;
  Strings default_flags;  // each is left out if `extra_flags` sets the same thing
  Strings extra_flags;    // given to nvcc as they are
};

struct BuildResult {
  bool succeeded = false;
  bool cached = false;
  fs::path program;
  Strings commands;  // as a person would type them
  std::string log;   // the compiler's warnings and errors
  bool uses_cuda = false;
  std::string skip_reason;                         // nothing was built, since this machine lacks what the lesson needs
  Strings interpreter;                             // if `program` is a script
  std::map<std::string, std::string> environment;  // that the script needs
  // (link, folder): the program's debug information names files under links that are gone. See NvccPlan.
  std::vector<std::pair<std::string, std::string>> aliases;

  std::string with_real_paths(std::string text) const {
    for (const auto& [link, real] : aliases) text = replace_all(text, link, real);
    return text;
  }
};

}  // namespace runner
