#pragma once

#include "toolchain/toolkit.hpp"
#include "workspace/workspace.hpp"

namespace runner {

struct Furnishing {
  Strings added;                   // the exercises' IDs
  std::vector<fs::path> outdated;  // support and editor files that differ from what would be written now
};

// Writes what the workspace lacks: starters, support files, editor settings. Replaces nothing.
Furnishing furnish(const Workspace& workspace, const Exercises& exercises, const std::optional<Toolkit>& toolkit);

// Where the copies of an exercise's support files are, relative to the workspace.
std::vector<fs::path> support_copies(const Exercise& exercise, const Exercises& exercises);

}  // namespace runner
