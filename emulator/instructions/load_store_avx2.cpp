// Loads and stores take most of a kernel's time, and compilers vectorise them badly, so these use intrinsics.
#include "emulator/instructions/load_store_avx2.hpp"

#include "emulator/instructions/warp_window.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

#define EMU_AVX2 [[gnu::target("avx2,bmi2")]]

namespace emu {
namespace {

constexpr unsigned kGroups = 4;
constexpr unsigned kGroupLanes = 8;

// A WarpWindow, in four groups of eight lanes.
struct Window {
  std::byte* base;
  __m256i offsets[kGroups];
};

EMU_AVX2 inline __m256i read(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
EMU_AVX2 inline void write(void* to, __m256i value) { _mm256_storeu_si256(static_cast<__m256i*>(to), value); }
EMU_AVX2 inline __m256i splat(u32 value) { return _mm256_set1_epi32(static_cast<int>(value)); }
EMU_AVX2 inline bool is_zero(__m256i bits) { return _mm256_testz_si256(bits, bits) != 0; }
EMU_AVX2 inline u32 first_of(__m256i group) { return _mm256_cvtsi256_si32(group); }
EMU_AVX2 inline __m256i active_in(const Warp& warp, unsigned group) {
  return read(&warp.active_lanes()[group * kGroupLanes]);
}

// The low or the high halves of eight 64-bit lanes.
template <int kSelector>
EMU_AVX2 inline __m256i halves(__m256i first, __m256i second) {
  const __m256 picked = _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second), kSelector);
  return _mm256_permute4x64_epi64(_mm256_castps_si256(picked), 0xd8);
}

template <class AddressWord>
EMU_AVX2 inline bool find(Warp& warp, const Instruction& instruction, Window& window) {
  const MemoryRange range = range_for<AddressWord>(warp, instruction);
  if (range.size == 0) return false;

  const auto first = first_address<AddressWord>(warp, instruction);
  const u32 size = instruction.memory.size;
  const auto shift = static_cast<AddressWord>(instruction.offset - range.begin);
  __m256i too_far = _mm256_setzero_si256();
  __m256i all_bits = too_far;
  __m256i largest = too_far;
  if (sizeof(AddressWord) == 8 && u64{first + shift} >> 32 != 0) return false;
  for (unsigned group = 0; group < kGroups; ++group) {
    const AddressWord* own = warp.lanes<AddressWord>(instruction.slots[0]) + group * kGroupLanes;
    __m256i offsets;
    if constexpr (sizeof(AddressWord) == 4) {
      offsets = _mm256_add_epi32(read(own), splat(shift));
    } else {
      const __m256i wide_shift = _mm256_set1_epi64x(static_cast<s64>(shift));
      const __m256i low = _mm256_add_epi64(read(own), wide_shift);
      const __m256i high = _mm256_add_epi64(read(own + kGroupLanes / 2), wide_shift);
      offsets = halves<0x88>(low, high);
      too_far |= halves<0xdd>(low, high) & active_in(warp, group);
    }
    if (warp.active() != kAllLanes) offsets = _mm256_blendv_epi8(splat(first + shift), offsets, active_in(warp, group));
    all_bits |= offsets;
    largest = _mm256_max_epu32(largest, offsets);
    window.offsets[group] = offsets;
  }
  const __m256i last = splat(range.size - size);
  if (!is_zero(too_far | (all_bits & splat(size - 1)) | (_mm256_max_epu32(largest, last) ^ last))) return false;

  if (range.lane_stride != 0) {
    const __m256i steps = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), splat(range.lane_stride));
    for (unsigned group = 0; group < kGroups; ++group) {
      const __m256i lane_starts = _mm256_add_epi32(steps, splat(group * kGroupLanes * range.lane_stride));
      window.offsets[group] = _mm256_add_epi32(window.offsets[group], lane_starts);
    }
  }
  window.base = range.storage;
  return true;
}

// Whether, within each group, each lane's offset is `kStep` more than the last's.
template <int kStep>
EMU_AVX2 inline bool has_step(const Window& window) {
  const __m256i steps = _mm256_setr_epi32(0, kStep, 2 * kStep, 3 * kStep, 4 * kStep, 5 * kStep, 6 * kStep, 7 * kStep);
  __m256i difference = _mm256_setzero_si256();
  for (const __m256i& offsets : window.offsets) {
    difference |= _mm256_sub_epi32(offsets, steps) ^ _mm256_broadcastd_epi32(_mm256_castsi256_si128(offsets));
  }
  return is_zero(difference);
}

EMU_AVX2 inline void commit_group(const Warp& warp, u32* lanes, unsigned group, __m256i values) {
  u32* own = lanes + group * kGroupLanes;
  write(own, warp.active() == kAllLanes ? values : _mm256_blendv_epi8(read(own), values, active_in(warp, group)));
}

EMU_AVX2 inline void load_words(const Warp& warp, const Window& window, const std::byte* base, u32* lanes) {
  if (has_step<0>(window)) {
    for (unsigned group = 0; group < kGroups; ++group) {
      commit_group(warp, lanes, group, splat(read_as<u32>(base + first_of(window.offsets[group]))));
    }
  } else if (has_step<sizeof(u32)>(window)) {
    for (unsigned group = 0; group < kGroups; ++group) {
      commit_group(warp, lanes, group, read(base + first_of(window.offsets[group])));
    }
  } else {
    for (unsigned group = 0; group < kGroups; ++group) {
      const __m256i gathered = _mm256_i32gather_epi32(reinterpret_cast<const int*>(base), window.offsets[group], 1);
      commit_group(warp, lanes, group, gathered);
    }
  }
}

// Copies between registers and memory directly if each group's elements are adjacent.
template <class T, bool kIsLoad>
EMU_AVX2 inline bool move_adjacent(const Warp& warp, const Window& window, std::byte* base, Stored<T>* lanes) {
  if (sizeof(T) < sizeof(u32) || warp.active() != kAllLanes || !has_step<sizeof(T)>(window)) return false;
  for (unsigned group = 0; group < kGroups; ++group) {
    std::byte* memory = base + first_of(window.offsets[group]);
    auto* registers = reinterpret_cast<std::byte*>(lanes + group * kGroupLanes);
    for (unsigned done = 0; done < kGroupLanes * sizeof(T); done += sizeof(__m256i)) {
      write((kIsLoad ? registers : memory) + done, read((kIsLoad ? memory : registers) + done));
    }
  }
  return true;
}

EMU_AVX2 inline Lanes<u32> offsets_of(const Window& window) {
  Lanes<u32> offsets;
  for (unsigned group = 0; group < kGroups; ++group) write(&offsets[group * kGroupLanes], window.offsets[group]);
  return offsets;
}

// Two 4 by 4 matrices of words, one in each half of the rows.
EMU_AVX2 inline void transpose(__m256i (&rows)[4]) {
  const __m256i low01 = _mm256_unpacklo_epi32(rows[0], rows[1]), high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
  const __m256i low23 = _mm256_unpacklo_epi32(rows[2], rows[3]), high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
  rows[0] = _mm256_unpacklo_epi64(low01, low23);
  rows[1] = _mm256_unpackhi_epi64(low01, low23);
  rows[2] = _mm256_unpacklo_epi64(high01, high23);
  rows[3] = _mm256_unpackhi_epi64(high01, high23);
}

// For float4 and the like: each lane's 16 bytes move in one piece.
template <class AddressWord, bool kIsLoad>
EMU_AVX2 [[gnu::flatten]] const Instruction* move_four_words(Warp& warp, const Instruction* instruction) {
  Window window;
  if (!find<AddressWord>(warp, *instruction, window)) [[unlikely]] {
    return instruction->detail_as<Handler>()(warp, instruction);
  }
  const Lanes<u32> offsets = offsets_of(window);
  for (unsigned group = 0; group < kGroups; ++group) {
    const unsigned first = group * kGroupLanes;
    const auto memory = [&](unsigned lane) { return reinterpret_cast<__m128i*>(window.base + offsets[first + lane]); };
    const auto element = [&](unsigned i) { return warp.lanes<u32>(instruction->slots[i + 1]); };
    __m256i rows[4];
    for (unsigned i = 0; i < 4; ++i) {
      rows[i] = kIsLoad ? _mm256_loadu2_m128i(memory(i + 4), memory(i)) : read(element(i) + first);
    }
    transpose(rows);
    if constexpr (kIsLoad) {
      for (unsigned i = 0; i < 4; ++i) commit_group(warp, element(i), group, rows[i]);
    } else {
#pragma GCC unroll 8
      for (unsigned lane = 0; lane < kGroupLanes; ++lane) {
        if ((warp.active() & lane_bit(first + lane)) == 0) continue;
        const __m256i row = rows[lane % 4];
        _mm_storeu_si128(memory(lane), lane < 4 ? _mm256_castsi256_si128(row) : _mm256_extracti128_si256(row, 1));
      }
    }
  }
  return instruction + 1;
}

template <class T, class AddressWord, bool kIsLoad>
EMU_AVX2 [[gnu::flatten, gnu::noinline]] const Instruction* move(Warp& warp, const Instruction* instruction) {
  Window window;
  if (!find<AddressWord>(warp, *instruction, window)) [[unlikely]] {
    return instruction->detail_as<Handler>()(warp, instruction);
  }
  const auto move_element = [&](unsigned element) __attribute__((target("avx2,bmi2"))) {
    std::byte* base = window.base + element * sizeof(T);
    Stored<T>* lanes = warp.lanes<T>(instruction->slots[element + 1]);
    if constexpr (kIsLoad && sizeof(T) == sizeof(u32)) {
      load_words(warp, window, base, lanes);
    } else if (!move_adjacent<T, kIsLoad>(warp, window, base, lanes)) {
      move_lanes<T, kIsLoad>(warp.active(), base, offsets_of(window), lanes);
    }
  };
  move_element(0);
  for (unsigned element = 1; element * sizeof(T) < instruction->memory.size; ++element) move_element(element);
  return instruction + 1;
}

// The commonest access to shared memory is a whole warp's, to 32 words in a row. Two scalar checks then cover it.
template <bool kIsLoad>
EMU_AVX2 const Instruction* move_shared_word(Warp& warp, const Instruction* instruction) {
  constexpr u32 kSpan = sizeof(Lanes<u32>);
  const u32* addresses = warp.lanes<u32>(instruction->slots[0]);
  const u32 first = addresses[0];
  if (addresses[kWarpSize - 1] - first != kSpan - sizeof(u32) || warp.active() != kAllLanes) {
    return move<u32, u32, kIsLoad>(warp, instruction);
  }
  __m256i expected = _mm256_add_epi32(splat(first), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
  __m256i difference = _mm256_setzero_si256();
  for (unsigned lane = 0; lane < kWarpSize; lane += kGroupLanes) {
    difference |= read(addresses + lane) ^ expected;
    expected = _mm256_add_epi32(expected, splat(sizeof(__m256i)));
  }
  const u64 start = static_cast<u32>(first + instruction->offset);
  const bool is_valid =
      start >= limits::kReservedShared && start + kSpan <= warp.block().shared_end() && start % sizeof(u32) == 0;
  if (!is_valid || !is_zero(difference)) return move<u32, u32, kIsLoad>(warp, instruction);
  std::byte* memory = warp.block().shared() + start;
  auto* registers = reinterpret_cast<std::byte*>(warp.lanes<u32>(instruction->slots[1]));
  for (unsigned done = 0; done < kSpan; done += sizeof(__m256i)) {
    write((kIsLoad ? registers : memory) + done, read((kIsLoad ? memory : registers) + done));
  }
  return instruction + 1;
}

}  // namespace

Handler avx2_memory_handler(ptx::Type element, unsigned count, bool is_load, bool wide_address, Space space) {
  if (!settings().use_avx2) return nullptr;
  return with_element_type(element, is_load, [&]<class T, bool kIsLoad>() -> Handler {
    if (sizeof(T) == sizeof(u32) && count == 4) {
      return wide_address ? move_four_words<u64, kIsLoad> : move_four_words<u32, kIsLoad>;
    }
    if (sizeof(T) == sizeof(u32) && count == 1 && space == Space::shared && !wide_address)
      return move_shared_word<kIsLoad>;
    return wide_address ? move<T, u64, kIsLoad> : move<T, u32, kIsLoad>;
  });
}

}  // namespace emu

#else

emu::Handler emu::avx2_memory_handler(ptx::Type /*element*/, unsigned /*count*/, bool /*is_load*/,
                                      bool /*wide_address*/, Space /*space*/) {
  return nullptr;
}

#endif
