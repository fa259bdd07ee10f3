#pragma once

#include <atomic>

#include "emulator/execution/access.hpp"
#include "emulator/instructions/elementwise.hpp"
#include "emulator/instructions/warp_window.hpp"

namespace emu {

// The fast way, for an atomic whose result is unused, in memory that nothing else can be updating. It takes the
// block's turn if that is needed.
bool find_atomic_window(Warp& warp, const Instruction& instruction, WarpWindow& window);

// slots[1] = the old value; the new one is Update()(old, slots[2], slots[3]). `mode` is 1 if anything reads the result.
// For floats and doubles, the last argument says instead whether the memory is global.
template <class T, class Update>
const Instruction* atomic_update(Warp& warp, const Instruction* instruction) {
  Stored<T>* results = warp.lanes<T>(instruction->slots[1]);
  const Stored<T>* first = warp.lanes<T>(instruction->slots[2]);
  const Stored<T>* second = warp.lanes<T>(instruction->slots[3]);
  const auto updated = [=](T old, unsigned lane, [[maybe_unused]] bool is_global) -> T {
    if constexpr (std::is_floating_point_v<T>) {
      return Update()(old, unpack<T>(first[lane]), is_global);
    } else {
      return Update()(old, unpack<T>(first[lane]), unpack<T>(second[lane]));
    }
  };
  if (WarpWindow window; find_atomic_window(warp, *instruction, window)) {
    const bool is_global = instruction->memory.space == Space::global;
    std::byte* const base = window.base;
    for (const unsigned lane : EachLane(warp.active())) {
      std::byte* word = base + window.offsets[lane];
      write_as(word, updated(read_as<T>(word), lane, is_global));
    }
    return instruction + 1;
  }
  const Access access = locate(warp, *instruction);
  if (instruction->mode != 0) note_poll(warp, *instruction, access, first[first_lane(access.lanes)]);
  for (const unsigned lane : EachLane(access.lanes)) {
    const bool is_global = access.allocation[lane] != nullptr;
    T old = read_as<T>(access.storage[lane]);
    // Blocks take turns, so only the host or another process can be updating the same word.
    if (is_global && access.allocation[lane]->has_other_writers()) {
      const std::atomic_ref<T> word(*reinterpret_cast<T*>(access.storage[lane]));
      while (!word.compare_exchange_weak(old, updated(old, lane, is_global))) {
      }
    } else {
      write_as(access.storage[lane], updated(old, lane, is_global));
    }
    results[lane] = pack(old);
  }
  return instruction + 1;
}

// Takes the ordering and space modifiers of an atom or red, and binds its operands.
void emit_atomic(Decoder& decoder, Handler handler, Type type, unsigned value_count);

}  // namespace emu
