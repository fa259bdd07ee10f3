#pragma once

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

#include "emulator/base/types.hpp"

// Picking out lanes by what their registers hold.
namespace emu {

// The lanes in which a predicate is true, active or not.
inline LaneMask true_lanes(const u32* predicate) {
  LaneMask mask = 0;
#if defined(__x86_64__)
  const auto* words = reinterpret_cast<const __m128i*>(predicate);
  for (unsigned half = 0; half < 2; ++half, words += 4) {
    const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(_mm_loadu_si128(words), _mm_loadu_si128(words + 1)),
                                          _mm_packs_epi32(_mm_loadu_si128(words + 2), _mm_loadu_si128(words + 3)));
    mask |= static_cast<LaneMask>(_mm_movemask_epi8(bytes)) << (16 * half);
  }
#else
  for (unsigned lane = 0; lane < kWarpSize; ++lane) mask |= (predicate[lane] >> 31) << lane;
#endif
  return mask;
}

// Calls `action(group, mask)` for each set of `lanes` that have the same member mask.
template <class Action>
void for_each_group(const u32* masks, LaneMask lanes, const Action& action) {
  for (LaneMask rest = lanes; rest != 0;) {
    const u32 mask = masks[first_lane(rest)];
    Lanes<u32> same;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) same[lane] = masks[lane] == mask ? ~u32{0} : 0;
    const LaneMask group = true_lanes(same.data()) & rest;
    action(group, mask);
    rest &= ~group;
  }
}

}  // namespace emu
