#include "emulator/observe/audit/value_log.hpp"

#include <algorithm>

namespace emu::audit {
namespace {

constexpr u64 kMostBytesOfOneOrigin = 32 << 20;
constexpr u64 kWord = 4;
constexpr std::size_t kUnmergedRanges = 4096;

std::size_t hash_of(const Allocation& allocation) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(allocation.storage), allocation.size});
}

template <class Ranges>
void merge(Ranges& ranges) {
  std::sort(ranges.begin(), ranges.end());
  Ranges merged;
  for (const auto& range : ranges) {
    if (merged.empty() || range.first > merged.back().second) merged.push_back(range);
    merged.back().second = std::max(merged.back().second, range.second);
  }
  ranges.swap(merged);
}

}  // namespace

void ValueLog::add(Origin origin, const void* bytes, u64 size) {
  if (file_ == nullptr || size == 0 || size > kMostBytesOfOneOrigin - logged_bytes_[origin]) return;
  logged_bytes_[origin] += size;
  std::fputc(static_cast<char>(origin), file_);
  std::fwrite(&size, sizeof size, 1, file_);
  std::fwrite(bytes, 1, size, file_);
}

void ValueLog::note_use(const Allocation& allocation) {
  if (!used_.try_emplace(&allocation).second || !allocation.host_visible()) return;
  if (hashes_as_left_[allocation.address] != hash_of(allocation))
    add(Origin::host, allocation.storage, allocation.size);
}

// Whole words, so that a reader can cut the log into values without knowing their addresses.
void ValueLog::note_write(const Allocation& allocation, u64 address, u64 size) {
  const u64 offset = address - allocation.address;
  Use& use = used_[&allocation];
  use.written.emplace_back(offset - offset % kWord, std::min(round_up(offset + size, kWord), allocation.size));
  if (use.written.size() < 2 * use.merged_size + kUnmergedRanges) return;
  merge(use.written);
  use.merged_size = use.written.size();
}

void ValueLog::finish_work() {
  for (auto& [allocation, use] : used_) {
    merge(use.written);
    std::vector<std::byte> bytes;
    for (const auto& [begin, end] : use.written) {
      bytes.insert(bytes.end(), allocation->storage + begin, allocation->storage + end);
    }
    add(Origin::device, bytes.data(), bytes.size());
    if (allocation->host_visible()) hashes_as_left_[allocation->address] = hash_of(*allocation);
  }
  used_.clear();
  if (file_ != nullptr) std::fflush(file_);
}

}  // namespace emu::audit
