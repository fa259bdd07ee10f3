#include "workspace/location.hpp"

#include "base/error.hpp"
#include "system/system.hpp"
#include "text/unicode.hpp"
#include "workspace/new_files.hpp"
#include "workspace/progress.hpp"

namespace runner {
namespace {

std::optional<fs::path> workspace_at_or_above(const std::string& start) {
  for (fs::path folder = resolved(start);; folder = folder.parent_path()) {
    if (is_workspace(folder)) return folder.has_filename() ? folder : folder.parent_path();
    if (folder == folder.parent_path()) return std::nullopt;
  }
}

}  // namespace

fs::path progress_path(const fs::path& workspace) { return workspace / ".cuda-lessons" / "progress.txt"; }

bool is_workspace(const fs::path& folder) { return is_folder(progress_path(folder).parent_path()); }

std::optional<fs::path> find_workspace(const std::optional<std::string>& named) {
  if (named && (named->empty() || !is_workspace(*named))) {
    throw Error(kExitUsage, "workspace.not-one", {{"folder", shell_line({printable(*named)})}});
  }
  return workspace_at_or_above(named.value_or("."));
}

Language language_for_workspace(const std::optional<std::string>& named) {
  const auto folder =
      parse_language(variable("RUNNER_LANG")) ? std::nullopt : workspace_at_or_above(named.value_or("."));
  if (!folder) return default_language();
  return ProgressFile(progress_path(*folder), {}).peek_at_language().value_or(default_language());
}

fs::path folder_to_fill(const std::string& command, const Strings& operands) {
  if (operands.size() != 1 || operands.front().empty()) {
    throw Error(kExitUsage, "workspace.one-folder", {{"command", command}});
  }
  fs::path folder = resolved(operands.front());
  if (!folder.has_filename()) folder = folder.parent_path();
  if (is_taken(folder) && !is_folder(folder)) {
    throw Error(kExitUsage, "workspace.not-a-folder", {{"path", display_path(folder)}});
  }
  return folder;
}

}  // namespace runner
