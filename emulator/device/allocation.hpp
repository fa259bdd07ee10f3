#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "emulator/report/finding.hpp"

namespace emu {

enum class MemoryKind : u8 { device, variable, constant, heap, managed, pinned, registered };

struct Allocation {
  u64 address = 0;
  u64 size = 0;
  std::byte* storage = nullptr;  // where the emulator reads and writes it
  MemoryKind kind = MemoryKind::device;
  unsigned flags = 0;  // as the program gave them
  std::string name;    // of a __device__, __constant__ or __managed__ variable
  HostStack allocated_by, freed_by;
  const SourceLine* allocated_at = nullptr;  // for device malloc and free
  const SourceLine* freed_at = nullptr;
  std::atomic<bool> freed = false;
  bool is_interprocess = false;  // another process may have the same bytes

  // How far outside a GPU would still find a mapped page, and so raise no error.
  u64 slack_before = 0, slack_after = 0;

  std::shared_ptr<void> backing;         // owns `storage`
  std::shared_ptr<void> observer_state;  // goes when `backing` does

  bool host_visible() const { return kind >= MemoryKind::managed; }
  bool has_other_writers() const { return host_visible() || is_interprocess; }
  bool contains(u64 start, u64 bytes) const { return bytes <= size && start - address <= size - bytes; }
  std::byte* at(u64 start) const { return storage + (start - address); }
  ArrayFacts facts(u64 accessed_address) const;
};

}  // namespace emu
