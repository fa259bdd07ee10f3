#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>

#include "base/strings.hpp"
#include "grading/intake/archive.hpp"
#include "grading/intake/names.hpp"
#include "system/utf8_locale_posix.hpp"
#include "text/encoding.hpp"

namespace runner::grading {
namespace {

constexpr size_t kBlockBytes = 1 << 16;

int64_t bytes_wanted(const std::string& stored_name) {
  const Strings parts = split(to_utf8(stored_name), "/\\");
  if (parts.empty() || std::ranges::any_of(parts, is_litter)) return 0;
  if (is_archive_name(parts.back())) return kLargestInnerArchive + 1;
  return is_source_name(parts.back()) ? kLargestSource + 1 : 0;
}

class ArchiveReader {
 public:
  ArchiveReader(const fs::path& spool, Allowance& allowance) : spool_(spool), allowance_(allowance) {
    // Only by its directory, so that a download that was cut short is not taken for a smaller class.
    archive_read_support_format_zip_seekable(handle());
    archive_read_support_format_7zip(handle());
    archive_read_support_format_rar(handle());
    archive_read_support_format_rar5(handle());
    archive_read_support_format_tar(handle());
    archive_read_support_filter_gzip(handle());
    archive_read_support_filter_bzip2(handle());
    archive_read_support_filter_xz(handle());
  }

  ArchiveListing read(const fs::path& file) {
    int status = archive_read_open_filename(handle(), file.c_str(), kBlockBytes);
    // Before it knows the format, libarchive crashes when asked about passwords.
    if (status != ARCHIVE_OK) return fail("bad-archive");
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
      archive_entry* header = nullptr;
      status = archive_read_next_header(handle(), &header);
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) break;
      --allowance_.entries;
      if (!allowance_.is_spent()) add_entry(header);
      if (allowance_.is_spent()) return fail("archive-too-large");
    }
    if (status == ARCHIVE_EOF) return std::move(listing_);
    return fail(archive_read_has_encrypted_entries(handle()) > 0 ? "encrypted" : "bad-archive");
  }

 private:
  archive* handle() const { return handle_.get(); }

  ArchiveListing fail(const char* problem) {
    const char* reason = archive_error_string(handle());
    listing_.problem = problem;
    listing_.reason = reason != nullptr ? reason : "?";
    return std::move(listing_);
  }

  void add_entry(archive_entry* header) {
    ArchiveEntry& entry = listing_.entries.emplace_back();
    const char* name = archive_entry_pathname(header);
    entry.name = std::string_view(name != nullptr ? name : "?").substr(0, 2 * kLongestEntryName);
    entry.time = archive_entry_mtime(header);
    entry.is_folder = archive_entry_filetype(header) == AE_IFDIR;
    const bool is_plain = archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == nullptr;
    if (!is_plain && !entry.is_folder) entry.problem = "link";
    const int64_t kept = is_plain ? bytes_wanted(entry.name) : 0;
    if (kept > 0 && archive_entry_is_encrypted(header) != 0) {
      entry.problem = "encrypted";
    } else if (kept > 0) {
      keep(entry, kept);
    }
    // A zip is sought through. In the others, passing over an entry means unpacking it.
    if ((archive_format(handle()) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP) copy(nullptr, INT64_MAX);
  }

  void keep(ArchiveEntry& entry, int64_t most) {
    const fs::path file = spool_ / random_name();
    std::ofstream out(file, std::ios::binary);
    const bool is_whole = copy(&out, most);
    out.close();
    if (!out) throw fs::filesystem_error("write", file, std::error_code(errno, std::generic_category()));
    if (is_whole) {
      entry.file = file;
    } else {
      entry.problem = "damaged";
      fs::remove(file);
    }
  }

  // Sizes are counted as they arrive, since a header can lie.
  bool copy(std::ofstream* out, int64_t most) {
    std::array<char, kBlockBytes> block;
    while (most > 0 && !allowance_.is_spent()) {
      const la_ssize_t count = archive_read_data(handle(), block.data(), std::min<int64_t>(most, block.size()));
      if (count <= 0) return count == 0;
      if (out != nullptr) out->write(block.data(), count);
      allowance_.bytes -= count;
      most -= count;
    }
    return !allowance_.is_spent();
  }

  const Utf8Locale locale_;
  const std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  const fs::path& spool_;
  Allowance& allowance_;
  ArchiveListing listing_;
};

}  // namespace

ArchiveListing read_archive_in_this_process(const fs::path& archive, const fs::path& spool, Allowance& allowance) {
  return ArchiveReader(spool, allowance).read(archive);
}

}  // namespace runner::grading
