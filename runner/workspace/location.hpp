#pragma once

#include "base/files.hpp"
#include "base/strings.hpp"
#include "text/messages.hpp"

// Where a workspace is.
namespace runner {

fs::path progress_path(const fs::path& workspace);
bool is_workspace(const fs::path& folder);

// `named` is the value of --workspace. Without it, the nearest workspace at or above the current folder, if any.
// Throws Error if `named` is not a workspace.
std::optional<fs::path> find_workspace(const std::optional<std::string>& named);

// RUNNER_LANG, else the workspace's choice, else the locale. Never fails.
Language language_for_workspace(const std::optional<std::string>& named);

// The one operand of `new` or `init`, as an absolute path. Throws Error unless it is a folder, or could be made one.
fs::path folder_to_fill(const std::string& command, const Strings& operands);

}  // namespace runner
