#pragma once

#include <unistd.h>

#include <cstdint>

// The kernel's Landlock interface, which is newer than the oldest system headers that we build with.
namespace runner::sandbox::landlock {

// The same on every architecture that CUDA supports.
inline constexpr long kCreateRuleset = 444, kAddRule = 445, kRestrictSelf = 446;
inline constexpr int kPathBeneath = 1;

inline constexpr uint64_t kExecute = 1, kWriteFile = 2, kReadFile = 4, kReadFolder = 8, kTruncate = 1 << 14;
inline constexpr uint64_t kFileRights = kExecute | kWriteFile | kReadFile | kTruncate;

struct __attribute__((packed)) PathRule {
  uint64_t rights;
  int32_t descriptor;
};

// Not positive where it is missing or switched off.
inline long version() { return syscall(kCreateRuleset, nullptr, 0, 1); }

// Version 2 added moves between folders, and version 3 truncation.
inline uint64_t known_rights() { return (uint64_t{1} << (version() >= 3 ? 15 : version() == 2 ? 14 : 13)) - 1; }

}  // namespace runner::sandbox::landlock
