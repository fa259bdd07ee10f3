#pragma once

#include "emulator/base/settings.hpp"
#include "emulator/execution/lane_groups.hpp"
#include "emulator/execution/warp.hpp"

// Moving C++ values in and out of register slots.
namespace emu {

// `bool` stands for a predicate. Narrow integers are extended to fill their lane, and read back by truncation.
template <class T>
constexpr T unpack(Stored<T> bits) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(bits);
  } else {
    return static_cast<T>(bits);
  }
}

template <class T>
constexpr Stored<T> pack(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? ~u32{0} : 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Stored<T>>(value);
  } else {
    return static_cast<Stored<T>>(value);
  }
}

// Writes `result` to the active lanes of a slot.
template <class Word>
inline void commit(Warp& warp, Slot slot, const Lanes<Word>& result) {
  Word* lanes = warp.lanes<Word>(slot);
  if (warp.active() == kAllLanes) [[likely]] {
#pragma GCC ivdep
    for (unsigned lane = 0; lane < kWarpSize; ++lane) lanes[lane] = result[lane];
    return;
  }
#pragma GCC ivdep
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const Word keep_new = static_cast<Word>(static_cast<s32>(warp.active_lanes()[lane]));
    lanes[lane] = (result[lane] & keep_new) | (lanes[lane] & ~keep_new);
  }
}

#if defined(__x86_64__)
template <Handler kHandler>
[[gnu::target("avx2,fma,bmi2"), gnu::flatten]] const Instruction* with_avx2(Warp& warp,
                                                                            const Instruction* instruction) {
  return kHandler(warp, instruction);
}
#endif

// The handler compiled for the widest vectors that this CPU has.
template <Handler kHandler>
Handler for_this_cpu() {
#if defined(__x86_64__)
  if (settings().use_avx2) return with_avx2<kHandler>;
#endif
  return kHandler;
}

}  // namespace emu
