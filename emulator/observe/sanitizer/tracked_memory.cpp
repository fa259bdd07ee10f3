#include "emulator/observe/sanitizer/tracked_memory.hpp"

#include <cstdlib>

namespace emu {

// calloc leaves untouched pages uncommitted.
WrittenBytes::WrittenBytes(u64 size) : words_(static_cast<u64*>(std::calloc(size / 64 + 1, sizeof(u64))), std::free) {
  if (!words_) throw std::bad_alloc();
}

void WrittenBytes::set_range(u64 offset, u64 size) {
  for (const u64 end = offset + size; offset < end;) {
    const unsigned count = std::min(end - offset, 64 - offset % 64);
    set(offset, count);
    offset += count;
  }
}

u64 WrittenBytes::find(u64 offset, u64 end, bool value) const {
  for (; offset < end; offset += 64 - offset % 64) {
    const u64 matches = (value ? words_[offset / 64] : ~words_[offset / 64]) >> offset % 64;
    if (matches != 0) return std::min(end, offset + std::countr_zero(matches));
  }
  return end;
}

// Bytes that were written stay so: a copy of garbage over them is rare, and marking it would gain little.
void WrittenBytes::copy_range(u64 offset, const WrittenBytes& from, u64 from_offset, u64 size) {
  const u64 end = from_offset + size;
  for (u64 start = from.find(from_offset, end, true); start < end;) {
    const u64 stop = from.find(start, end, false);
    set_range(offset + (start - from_offset), stop - start);
    start = from.find(stop, end, true);
  }
}

std::optional<u64> WrittenBytes::first_gap(u64 offset, u64 size) const {
  constexpr u64 kLongestPadding = 15;
  constexpr u64 kLargestLoneStructure = 64;
  const u64 end = offset + size;
  const u64 first = find(offset, end, false);
  u64 gaps = 0;
  for (u64 start = first; start < end; ++gaps) {
    const u64 stop = find(start, end, true);
    if (stop - start > kLongestPadding || stop - start == size) return start;
    start = find(stop, end, false);
  }
  // Padding repeats with each element; a single short gap in an array is a missed element.
  return gaps == 1 && size > kLargestLoneStructure ? std::optional(first) : std::nullopt;
}

TrackedMemory::TrackedMemory(const Allocation& allocation) {
  // What another process writes is not seen here.
  if (allocation.is_interprocess) return;
  if (allocation.kind == MemoryKind::device || allocation.kind == MemoryKind::heap) written.emplace(allocation.size);
}

}  // namespace emu
