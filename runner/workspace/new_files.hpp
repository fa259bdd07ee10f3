#pragma once

#include "base/files.hpp"

// Writing that can never replace what is there. These throw fs::filesystem_error.
namespace runner {

// Also true of a link that leads nowhere.
bool is_taken(const fs::path& path);

// Makes the folders above it too. False if the name is taken.
bool create_file(const fs::path& path, std::string_view content);

// Writes to the first free name of STEM.1.EXTENSION, STEM.2.EXTENSION... and returns it.
fs::path keep_numbered_copy(const fs::path& path, std::string_view content);

// Throws if the file cannot be read, so that it is never mistaken for an absent one.
std::optional<std::string> read_if_present(const fs::path& path, size_t max_bytes = std::string::npos);

}  // namespace runner
