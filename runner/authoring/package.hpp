#pragma once

#include "workspace/templates.hpp"

// Files that leave the teacher's machine.
namespace runner::authoring {

// Throws Error if `path` holds anything. An export never adds to an older one, where it could not vouch for the rest.
void require_unused(const fs::path& path);

// Both appear whole or not at all, and throw Error or fs::filesystem_error. In a zip, scripts and compiled programs
// are executable.
void write_zip(const fs::path& path, const FileSet& files);
void write_folder(const fs::path& path, const FileSet& files);

}  // namespace runner::authoring
