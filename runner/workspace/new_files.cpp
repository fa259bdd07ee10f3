#include "workspace/new_files.hpp"

#include <cerrno>
#include <cstdio>

namespace runner {

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool create_file(const fs::path& path, std::string_view content) {
  if (is_taken(path)) return false;
  fs::create_directories(path.parent_path());
  std::FILE* file = std::fopen(path.string().c_str(), "wbx");
  if (file == nullptr && errno == EEXIST) return false;
  if (file == nullptr) throw fs::filesystem_error("create", path, std::error_code(errno, std::generic_category()));
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (std::fclose(file) == 0 && written) return true;
  const std::error_code reason(errno, std::generic_category());
  fs::remove(path);  // half a file would never be written again
  throw fs::filesystem_error("write", path, reason);
}

fs::path keep_numbered_copy(const fs::path& path, std::string_view content) {
  for (int number = 1;; ++number) {
    fs::path copy = path;
    copy.replace_extension(std::to_string(number) + path.extension().string());
    if (create_file(copy, content)) return copy;
  }
}

std::optional<std::string> read_if_present(const fs::path& path, size_t max_bytes) {
  if (!fs::exists(path)) return std::nullopt;
  if (auto content = read_file(path, max_bytes)) return content;
  const std::errc reason = is_folder(path) ? std::errc::is_a_directory : std::errc::permission_denied;
  throw fs::filesystem_error("read", path, std::make_error_code(reason));
}

}  // namespace runner
