#include "emulator/execution/access.hpp"

#include "emulator/execution/faults.hpp"
#include "emulator/execution/grid.hpp"
#include "emulator/observe/observer.hpp"

namespace emu {
namespace {

// A run of valid generic addresses. Neighbouring lanes nearly always share one.
struct Region {
  u64 begin = 0;
  u64 size = 0;
  std::byte* storage = nullptr;
  u32 lane_stride = 0;
  Allocation* allocation = nullptr;

  bool holds(u64 address, u64 bytes) const { return bytes <= size && address - begin <= size - bytes; }
};

Extent shared_extent_at(const Block& block, u64 offset) {
  const Kernel& kernel = *block.launch().kernel;
  if (offset < limits::kReservedShared) return {0, kernel.uses_reserved_shared ? limits::kReservedShared : 0};
  if (offset >= kernel.dynamic_shared_offset) {
    return {kernel.dynamic_shared_offset, block.shared_end() - kernel.dynamic_shared_offset};
  }
  if (block.observer() == nullptr) return {limits::kReservedShared, block.shared_end() - limits::kReservedShared};
  for (const SharedVariable& variable : kernel.shared_variables) {
    if (offset - variable.extent.offset < variable.extent.size) return variable.extent;
  }
  return {};
}

Region region_at(Warp& warp, u64 address, const MemoryForm& form) {
  Block& block = warp.block();
  const Space space = space_of(address);
  // Only a generic access may choose its memory by address.
  if (form.space != Space::generic && window_of(form.space) != window_of(space)) return {};
  switch (space) {
    case Space::shared: {
      const Extent extent = shared_extent_at(block, address - kSharedWindow);
      return {kSharedWindow + extent.offset, extent.size, block.shared() + extent.offset};
    }
    case Space::local:
      return {kLocalWindow, warp.frame().stack_top(), warp.stack().local(0), warp.stack().lane_stride()};
    case Space::param: {
      if (form.kind != AccessKind::read) return {};
      const std::vector<std::byte>& parameters = block.launch().parameters;
      return {kParamWindow, parameters.size(), const_cast<std::byte*>(parameters.data())};
    }
    default:
      if (form.order != Order::weak) block.take_turn();
      Allocation* allocation = block.allocation_at(address);
      if (allocation == nullptr || allocation->freed) return {};
      return {allocation->address, allocation->size, allocation->storage, 0, allocation};
  }
}

// A whole warp inside one region needs no test for each lane.
bool resolve_together(Warp& warp, Access& access) {
  if (access.lanes != kAllLanes) return false;
  const u64 size = access.form.size;
  const Region region = region_at(warp, access.address[0], access.form);
  if (region.size < size || region.lane_stride != 0) return false;
  u64 signs = 0, low_bits = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const u64 offset = access.address[lane] - region.begin;
    signs |= offset | (region.size - size - offset);
    low_bits |= access.address[lane];
    access.storage[lane] = pointer_to(address_of(region.storage) + offset);
    access.allocation[lane] = region.allocation;
  }
  return signs >> 63 == 0 && (low_bits & (size - 1)) == 0;
}

}  // namespace

void resolve(Warp& warp, const Instruction& instruction, Access& access) {
  const u64 size = access.form.size;
  access.strays = 0;
  const LaneMask scattered = resolve_together(warp, access) ? 0 : access.lanes;
  Region region;
  for (const unsigned lane : EachLane(scattered)) {
    const u64 address = access.address[lane];
    if (!region.holds(address, size)) region = region_at(warp, address, access.form);
    if (region.holds(address, size) && (address & (size - 1)) == 0) [[likely]] {
      access.storage[lane] = region.storage + (address - region.begin) + std::size_t{lane} * region.lane_stride;
      access.allocation[lane] = region.allocation;
    } else {
      access.strays |= lane_bit(lane);
      access.storage[lane] = bad_access(warp, instruction, access.form, lane, address);
      access.allocation[lane] = nullptr;
    }
  }
  if (Observer* observer = warp.block().observer()) observer->access(warp, instruction, access);
}

void read_addresses(const Warp& warp, const Instruction& instruction, Lanes<u64>& addresses) {
  const u64 window = window_of(instruction.memory.space);
  const u64 offset = instruction.offset;
  const u64* wide = warp.lanes<u64>(instruction.slots[0]);
  const u32* narrow = warp.lanes<u32>(instruction.slots[0]);
  if (instruction.memory.wide_address) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) addresses[lane] = window + wide[lane] + offset;
  } else {
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
      addresses[lane] = window + static_cast<s32>(narrow[lane] + offset);
  }
}

Access locate(Warp& warp, const Instruction& instruction) {
  Access access;
  access.form = instruction.memory;
  access.lanes = warp.active();
  read_addresses(warp, instruction, access.address);
  resolve(warp, instruction, access);
  return access;
}

std::byte* locate_one(Warp& warp, const Instruction& instruction, unsigned lane, u64 address, u8 size,
                      AccessKind kind) {
  Access access;
  access.form.kind = kind;
  access.form.size = size;
  access.lanes = lane_bit(lane);
  access.address[lane] = address;
  resolve(warp, instruction, access);
  return access.storage[lane];
}

void note_poll(Warp& warp, const Instruction& instruction, const Access& access, u64 salt) {
  u64 signature = mix_hash(address_of(&instruction), access.lanes) ^ salt;
  for (const unsigned lane : EachLane(access.lanes)) {
    signature = mix_hash(signature, access.address[lane]);
    const std::byte* bytes = access.storage[lane];
    if (access.form.size < sizeof(u32)) {
      signature = mix_hash(signature, access.form.size == 1 ? read_as<u8>(bytes) : read_as<u16>(bytes));
    }
    for (unsigned end = sizeof(u32); end <= access.form.size; end += sizeof(u32)) {
      signature = mix_hash(signature, read_as<u32>(bytes + end - sizeof(u32)));
    }
  }
  const Allocation* allocation = access.allocation[first_lane(access.lanes)];
  if (allocation != nullptr && allocation->has_other_writers()) warp.block().grid().note_host_memory_polled();
  warp.note_poll(signature);
}

}  // namespace emu
