#pragma once

#include <cstdio>
#include <map>
#include <string_view>
#include <vector>

#include "emulator/device/allocation.hpp"

namespace emu::audit {

// The bytes that the host gave to the device, and those that the device made, in order of time.
class ValueLog {
 public:
  enum class Origin : char { host = 'h', device = 'd', printed = 'p' };

  explicit ValueLog(const char* path) : file_(std::fopen(path, "wbe")) {}

  void add(Origin origin, const void* bytes, u64 size);
  // Before device work touches the allocation.
  void note_use(const Allocation& allocation);
  void note_write(const Allocation& allocation, u64 address, u64 size);
  void finish_work();

 private:
  using Ranges = std::vector<std::pair<u64, u64>>;  // of offsets

  struct Use {
    Ranges written;
    std::size_t merged_size = 0;
  };

  std::FILE* file_;
  std::map<Origin, u64> logged_bytes_;
  std::map<const Allocation*, Use> used_;      // by the work in progress
  std::map<u64, std::size_t> hashes_as_left_;  // of memory that the host can write unseen, by address
};

}  // namespace emu::audit
