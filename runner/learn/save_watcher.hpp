#pragma once

#include <chrono>

#include "base/files.hpp"

namespace runner {

// Notices saves by reading the file again and again. File events do not arrive on WSL2's mounted drives or over a
// network, are lost when an editor saves by renaming, and a coarse clock can hide a save from the modification time.
class SaveWatcher {
 public:
  explicit SaveWatcher(fs::path file);

  // Whether it has been saved, with any content, or removed since the last call.
  bool poll();
  // As last reported; nothing if the file is gone.
  const std::optional<std::string>& content() const { return content_; }

 private:
  fs::path file_;
  std::string stamp_;
  std::optional<std::string> content_;
  std::optional<std::chrono::steady_clock::time_point> empty_since_;
};

}  // namespace runner
