#include "authoring/package.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include "base/error.hpp"
#include "system/utf8_locale_posix.hpp"
#include "workspace/new_files.hpp"

namespace runner::authoring {
namespace {

bool add_to_zip(archive* zip, const fs::path& name, const std::string& content) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.generic_string().c_str());
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_perm(entry.get(), content.starts_with("#!") || content.starts_with("\177ELF") ? 0755 : 0644);
  archive_entry_set_size(entry.get(), std::ssize(content));
  archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
  return archive_write_header(zip, entry.get()) >= ARCHIVE_WARN &&
         archive_write_data(zip, content.data(), content.size()) == std::ssize(content);
}

}  // namespace

void require_unused(const fs::path& path) {
  const bool is_empty_folder = is_folder(path) && list_folder(path).empty() && path.extension() != ".zip";
  if (is_taken(path) && !is_empty_folder) throw Error(kExitUsage, "own.out-taken", {{"path", display_path(path)}});
}

void write_zip(const fs::path& path, const FileSet& files) {
  const ScratchFolder staging(path.parent_path());
  const fs::path made = staging.path() / "package.zip";
  const Utf8Locale names_are_utf8;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
  const auto add = [&zip](const auto& file) { return add_to_zip(zip.get(), file.first, file.second); };
  if (archive_write_set_format_zip(zip.get()) != ARCHIVE_OK ||
      archive_write_open_filename(zip.get(), made.string().c_str()) != ARCHIVE_OK || !std::ranges::all_of(files, add) ||
      archive_write_close(zip.get()) != ARCHIVE_OK) {
    const char* reason = archive_error_string(zip.get());
    throw Error(kExitUnavailable, "general.file-error",
                {{"path", path.string()}, {"reason", reason != nullptr ? reason : ""}});
  }
  fs::rename(made, path);
}

void write_folder(const fs::path& path, const FileSet& files) {
  const ScratchFolder staging(path.parent_path());
  for (const auto& [name, content] : files) create_file(staging.path() / "package" / name, content);
  fs::rename(staging.path() / "package", path);
}

}  // namespace runner::authoring
