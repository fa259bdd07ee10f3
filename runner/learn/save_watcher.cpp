#include "learn/save_watcher.hpp"

#include "system/system.hpp"
#include "workspace/workspace.hpp"

namespace runner {
namespace {

// In the middle of a save the file is empty, or not there at all.
constexpr std::chrono::milliseconds kLongestSave(500);

}  // namespace

SaveWatcher::SaveWatcher(fs::path file)
    : file_(std::move(file)), stamp_(file_stamp(file_)), content_(read_answer(file_)) {}

bool SaveWatcher::poll() {
  std::string stamp = file_stamp(file_);
  std::optional<std::string> content = read_answer(file_);
  if (!content || content->empty()) {
    const auto now = std::chrono::steady_clock::now();
    if (!empty_since_) empty_since_ = now;
    if (now - *empty_since_ < kLongestSave) return false;
  } else {
    empty_since_.reset();
  }
  const bool saved = content != content_ || stamp != stamp_;
  stamp_ = std::move(stamp);
  content_ = std::move(content);
  return saved;
}

}  // namespace runner
