#pragma once

#include "emulator/execution/block.hpp"
#include "emulator/instructions/lane_values.hpp"
#include "emulator/ptx/type.hpp"

// The fast way to memory: when all lanes stay inside one array, a single check covers the warp.
namespace emu {

// Lane i's bytes are at base + offsets[i]. Inactive lanes repeat an active one's offset, so all may be read.
struct WarpWindow {
  std::byte* base;
  alignas(32) Lanes<u32> offsets;
};

struct MemoryRange {
  u64 begin = 0;
  u64 size = 0;
  std::byte* storage = nullptr;
  u32 lane_stride = 0;
};

// The range around `address`, in the instruction's own space.
inline MemoryRange range_around(Warp& warp, Space space, u64 address) {
  constexpr u64 kReach = u64{1} << 30;
  Block& block = warp.block();
  u64 window = 0;
  if (space == Space::generic) {
    space = address - kFunctionWindow < kDeviceBegin - kFunctionWindow ? space_of(address) : Space::global;
    window = window_of(space);
  }
  if (space == Space::shared) {
    return {window + limits::kReservedShared, block.shared_end() - limits::kReservedShared,
            block.shared() + limits::kReservedShared};
  }
  if (space == Space::local) {
    return {window, warp.frame().stack_top(), warp.stack().local(0), warp.stack().lane_stride()};
  }
  const Allocation* allocation = space != Space::param ? block.allocation_at(address) : nullptr;
  if (allocation == nullptr) return {};
  // Offsets have 31 bits, so only the nearest part of a huge array is used.
  const u64 skipped = (address - allocation->address) & ~(kReach - 1);
  return {allocation->address + skipped, std::min(allocation->size - skipped, kReach), allocation->storage + skipped};
}

// What the first active lane's address register holds.
template <class AddressWord>
inline AddressWord first_address(const Warp& warp, const Instruction& instruction) {
  return warp.lanes<AddressWord>(instruction.slots[0])[first_lane(warp.active())];
}

// The range around that lane's access. It is empty unless accesses of this size can be aligned in it.
template <class AddressWord>
inline MemoryRange range_for(Warp& warp, const Instruction& instruction) {
  const auto first = first_address<AddressWord>(warp, instruction);
  MemoryRange range = range_around(warp, instruction.memory.space, AddressWord(first + instruction.offset));
  const u32 size = instruction.memory.size;
  if (range.size < size || (range.begin & (size - 1)) != 0) range.size = 0;
  return range;
}

// False if some lane is misaligned or outside the first lane's range; the general path then sorts it out.
template <class AddressWord>
inline bool find_window(Warp& warp, const Instruction& instruction, WarpWindow& window) {
  const MemoryRange range = range_for<AddressWord>(warp, instruction);
  if (range.size == 0) return false;

  const auto first = first_address<AddressWord>(warp, instruction);
  const u32 size = instruction.memory.size;
  const auto shift = static_cast<AddressWord>(instruction.offset - range.begin);
  const u32 last = range.size - size;
  const AddressWord* addresses = warp.lanes<AddressWord>(instruction.slots[0]);
  AddressWord all_bits = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const auto is_active = static_cast<AddressWord>(static_cast<s32>(warp.active_lanes()[lane]));
    const AddressWord offset = ((addresses[lane] & is_active) | (first & ~is_active)) + shift;
    all_bits |= offset;
    window.offsets[lane] = static_cast<u32>(offset);
  }
  u32 room = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) room |= last - window.offsets[lane];
  if (((all_bits | room) >> 31) != 0 || (all_bits & (size - 1)) != 0) return false;

  if (range.lane_stride != 0) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) window.offsets[lane] += lane * range.lane_stride;
  }
  window.base = range.storage;
  return true;
}

template <class T, bool kIsLoad>
inline void move_value(std::byte* memory, Stored<T>& lane) {
  if constexpr (kIsLoad) {
    lane = pack(read_as<T>(memory));
  } else {
    write_as(memory, unpack<T>(lane));
  }
}

template <class T, bool kIsLoad>
inline void move_lanes(LaneMask active, std::byte* base, const Lanes<u32>& offsets, Stored<T>* lanes) {
  if (active == kAllLanes) {
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < kWarpSize; ++lane) move_value<T, kIsLoad>(base + offsets[lane], lanes[lane]);
    return;
  }
  for (const unsigned lane : EachLane(active)) move_value<T, kIsLoad>(base + offsets[lane], lanes[lane]);
}

// Returns `action.operator()<T, is_load>()`, where T is how an element lies in memory.
template <class Action>
auto with_element_type(ptx::Type element, bool is_load, const Action& action) {
  const auto as = [&]<class Signed, class Unsigned>() {
    if (!is_load) return action.template operator()<Unsigned, false>();
    if (ptx::is_signed(element)) return action.template operator()<Signed, true>();
    return action.template operator()<Unsigned, true>();
  };
  switch (ptx::size_of(element)) {
    case 1:
      return as.template operator()<s8, u8>();
    case 2:
      return as.template operator()<s16, u16>();
    case 4:
      return as.template operator()<u32, u32>();
    default:
      return as.template operator()<u64, u64>();
  }
}

}  // namespace emu
