#pragma once

#include <cstdint>

#include "base/files.hpp"
#include "process/process.hpp"

namespace runner::grading {

inline constexpr int64_t kLargestSource = kMebibyte;
inline constexpr int64_t kLargestInnerArchive = 256 * kMebibyte;
inline constexpr size_t kLongestEntryName = 1024;

// What may still be unpacked. The archives of one student share it, however they are nested.
struct Allowance {
  int64_t bytes = 0;
  int64_t entries = 0;

  bool is_spent() const { return bytes < 0 || entries < 0; }
};

struct ArchiveEntry {
  std::string name;  // as stored, in any encoding
  bool is_folder = false;
  int64_t time = 0;
  fs::path file;        // the content of a source or an archive, up to one byte past the largest
  std::string problem;  // a Note's kind
};

struct ArchiveListing {
  std::vector<ArchiveEntry> entries;
  std::string problem;  // a Note's kind, if it could not be read to its end
  std::string reason;   // libarchive's
};

// Reads zip, 7z, rar and tar. Files go into `spool` under names of our own: nothing that the archive says becomes a
// path, a link or a permission. It works in a child process, so that an archive which crashes libarchive costs little.
ArchiveListing read_archive(const fs::path& archive, const fs::path& spool, Allowance& allowance);

// That child is the runner, started with this argument first. It must pass its arguments to `serve_archive_reading`.
inline constexpr const char* kReadArchiveArgument = "--internal-read-archive";
int serve_archive_reading(const Strings& arguments);
ArchiveListing read_archive_in_this_process(const fs::path& archive, const fs::path& spool, Allowance& allowance);

}  // namespace runner::grading
