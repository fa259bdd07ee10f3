#pragma once

#include <map>
#include <set>

#include "base/files.hpp"

namespace runner::sandbox {

using Paths = std::vector<fs::path>;

// True for the folder itself too.
bool lies_in(const fs::path& path, const fs::path& folder);

// Empty unless the file is a short script, such as one that starts the real nvcc.
std::string script_text(const fs::path& file);

// What a job may read, beside its own folder. Nothing else exists for it.
struct View {
  std::set<fs::path> places;           // files and folders, by their real paths; none lies in another
  std::map<fs::path, fs::path> links;  // on the way to them, with their targets

  // Whether a search path's entry has anything to offer.
  bool shows_some_of(const fs::path& folder) const;
};

// The system's tools and `tools`, without any of `secrets` that lie inside them. Of an installation such as /usr or a
// toolkit, only the folders of programs, libraries and headers are taken.
View view_of(const Paths& tools, const Paths& secrets);

// Those that exist here.
Paths devices(bool for_gpu);
Paths kernel_files(bool for_gpu);  // in /proc and /sys

}  // namespace runner::sandbox
