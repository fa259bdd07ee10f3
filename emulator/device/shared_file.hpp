#pragma once

#include "emulator/device/backing.hpp"

// Memory that several processes map. It has no name, and goes when the last of them lets go of it.
namespace emu {

// What another process needs to find it, for as long as its maker keeps it.
struct SharedFile {
  s32 process = 0, descriptor = 0;
  u64 inode = 0;
  u64 size = 0;

  auto operator<=>(const SharedFile&) const = default;
};

s32 this_process();

// These throw Failure.
Backing make_shared_backing(u64 size, SharedFile& made);
Backing open_shared_backing(const SharedFile& file);

}  // namespace emu
