#pragma once

#include <cstdint>
#include <functional>

#include "base/files.hpp"

namespace runner::grading {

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
  fs::path file;        // its content, if that was wanted
  std::string problem;  // a Note's kind
};

struct ArchiveListing {
  std::vector<ArchiveEntry> entries;
  std::string problem;  // a Note's kind, if it could not be read to its end
  std::string reason;   // libarchive's
};

// Reads zip, 7z, rar and tar. `wanted` gives the bytes to keep of an entry of that name. They go into `spool` under
// names of our own: nothing that the archive says becomes a path, a link or a permission.
ArchiveListing read_archive(const fs::path& archive, const fs::path& spool, Allowance& allowance,
                            const std::function<int64_t(const std::string&)>& wanted);

}  // namespace runner::grading
