#pragma once

#include "gradescope/assignment.hpp"
#include "workspace/templates.hpp"

namespace runner::gradescope {

// The files of the zip. docs/en/gradescope.md lists them. Throws Error.
FileSet autograder_files(const Assignment& assignment, const std::vector<Exercise>& exercises);

// The shared libraries that these programs load, by name; the loader itself is "ld.so". Throws Error.
std::map<std::string, fs::path> shared_libraries(const std::vector<fs::path>& programs);

}  // namespace runner::gradescope
