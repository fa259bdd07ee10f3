// slots[0] is the address; the elements of the value follow it.
#include "emulator/instructions/load_store.hpp"

#include "emulator/execution/access.hpp"
#include "emulator/instructions/elementwise.hpp"
#include "emulator/instructions/load_store_avx2.hpp"
#include "emulator/instructions/memory_form.hpp"
#include "emulator/instructions/table.hpp"
#include "emulator/instructions/warp_window.hpp"

namespace emu {
namespace {

template <class T>
unsigned element_count(const Instruction* instruction) {
  return instruction->memory.size / sizeof(T);
}

template <class T, bool kIsLoad>
const Instruction* move_checked(Warp& warp, const Instruction* instruction) {
  const Access access = locate(warp, *instruction);
  const LaneMask lanes = access.lanes;
  if (kIsLoad && instruction->memory.order != Order::weak) note_poll(warp, *instruction, access);
  for (unsigned i = 0; i < element_count<T>(instruction); ++i) {
    Stored<T>* values = warp.lanes<T>(instruction->slots[i + 1]);
    for (const unsigned lane : EachLane(lanes)) {
      move_value<T, kIsLoad>(access.storage[lane] + i * sizeof(T), values[lane]);
    }
  }
  return instruction + 1;
}

template <class T, class AddressWord, bool kIsLoad>
const Instruction* move_in_window(Warp& warp, const Instruction* instruction) {
  WarpWindow window;
  if (!find_window<AddressWord>(warp, *instruction, window)) return move_checked<T, kIsLoad>(warp, instruction);
  for (unsigned i = 0; i < element_count<T>(instruction); ++i) {
    move_lanes<T, kIsLoad>(warp.active(), window.base + i * sizeof(T), window.offsets,
                           warp.lanes<T>(instruction->slots[i + 1]));
  }
  return instruction + 1;
}

// Named parameters lie at fixed places that were checked when decoding, and no observer cares about them.
template <class T>
const Instruction* load_kernel_parameter(Warp& warp, const Instruction* instruction) {
  const std::byte* bytes = warp.block().launch().parameters.data() + instruction->offset;
  for (unsigned i = 0; i < element_count<T>(instruction); ++i) {
    Lanes<Stored<T>> values;
    values.fill(pack(read_as<T>(bytes + i * sizeof(T))));
    commit(warp, instruction->slots[i + 1], values);
  }
  return instruction + 1;
}

template <class T, bool kIsLoad>
const Instruction* move_call_parameter(Warp& warp, const Instruction* instruction) {
  std::byte* first_lane_bytes = warp.stack().local(0) + warp.frame().stack_base + instruction->offset;
  const std::size_t stride = warp.stack().lane_stride();
  for (unsigned i = 0; i < element_count<T>(instruction); ++i) {
    Stored<T>* values = warp.lanes<T>(instruction->slots[i + 1]);
    for (const unsigned lane : EachLane(warp.active())) {
      move_value<T, kIsLoad>(first_lane_bytes + lane * stride + i * sizeof(T), values[lane]);
    }
  }
  return instruction + 1;
}

// Follows a volatile load that took the fast way. slots[0] is its address, and slots[1] what it read.
const Instruction* note_shared_poll(Warp& warp, const Instruction* instruction) {
  static constexpr Lanes<u32> kWeights = [] {
    Lanes<u32> weights{};
    for (unsigned lane = 0; lane < kWarpSize; ++lane) weights[lane] = mix_hash(mix_hash(1, lane), lane) >> 32 | 1;
    return weights;
  }();
  const u32* addresses = warp.lanes<u32>(instruction->slots[0]);
  const u32* values = warp.lanes<u32>(instruction->slots[1]);
  u32 sum = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    sum += ((values[lane] ^ std::rotl(addresses[lane], 14)) & warp.active_lanes()[lane]) * kWeights[lane];
  }
  warp.note_poll(mix_hash(address_of(instruction), u64{warp.active()} << 32 | sum));
  return instruction + 1;
}

// No other block can see shared memory, so a volatile word there moves like any other.
bool is_shared_word(const Address& at, const MemoryForm& form, Type type) {
  return at.space == Space::shared && !at.wide && form.size == ptx::size_of(type) && form.size <= sizeof(u32);
}

struct Handlers {
  const Handler* checked;
  Handler fast, kernel_parameter, call_parameter;
};

Handlers handlers_for(Type type, unsigned count, bool is_load, bool wide_address, Space space) {
  Handlers handlers = with_element_type(type, is_load, [&]<class T, bool kIsLoad>() {
    static constexpr Handler kChecked = move_checked<T, kIsLoad>;
    return Handlers{&kChecked, wide_address ? move_in_window<T, u64, kIsLoad> : move_in_window<T, u32, kIsLoad>,
                    kIsLoad ? for_this_cpu<load_kernel_parameter<T>>() : nullptr, move_call_parameter<T, kIsLoad>};
  });
  if (const Handler faster = avx2_memory_handler(type, count, is_load, wide_address, space)) handlers.fast = faster;
  return handlers;
}

Handler choose(Decoder& decoder, const Handlers& handlers, const ptx::Operand& bracketed, bool names_parameter,
               const Address& at, const MemoryForm& form, Type type) {
  const auto lies_within = [&](Extent extent) {
    return at.offset >= extent.offset && at.offset <= s64{extent.end()} - form.size;
  };
  if (names_parameter && at.space == Space::param) {
    decoder.expect(handlers.kernel_parameter != nullptr && lies_within({0, decoder.kernel().parameter_bytes}));
    return handlers.kernel_parameter;
  }
  if (names_parameter) {
    decoder.expect(lies_within(decoder.stack_extent(bracketed.items[0])));
    return handlers.call_parameter;
  }
  const bool needs_no_turn = form.order == Order::weak || is_shared_word(at, form, type);
  return settings().mode == Mode::run && needs_no_turn ? handlers.fast : *handlers.checked;
}

void decode_load_or_store(Decoder& decoder) {
  const bool is_load = decoder.opcode() != "st";
  MemoryForm form = take_memory_form(decoder, is_load ? AccessKind::read : AccessKind::write);
  const Space space = decoder.take_space();
  const std::optional<unsigned> vector = decoder.take_one_of({"v2", "v4"});
  Type type = decoder.take_type();
  const std::size_t count = type == Type::b128 ? 2 : vector ? 2 << *vector : 1;
  if (type == Type::b128) type = Type::b64;
  form.size = count * ptx::size_of(type);

  const auto values = decoder.elements(is_load ? 0 : 1);
  decoder.expect(values.size() == count && type != Type::pred);
  const ptx::Operand& bracketed = decoder.operand(is_load ? 1 : 0);
  const Address at = decoder.address(bracketed, space);
  std::array<Slot, 4> slots{};
  for (std::size_t i = 0; i < count; ++i) {
    slots[i] = is_load ? decoder.destination(values[i], type) : decoder.source(values[i], type);
  }
  const bool names_parameter = space == Space::param && bracketed.items[0].kind == ptx::Operand::Kind::variable;
  const Handlers handlers = handlers_for(type, count, is_load, at.wide, at.space);
  const Handler handler = choose(decoder, handlers, bracketed, names_parameter, at, form, type);
  decoder.emit_access(handler, at, form, {slots[0], slots[1], slots[2], slots[3]}).detail = handlers.checked;
  if (is_load && form.order != Order::weak && handler == handlers.fast) {
    decoder.emit(for_this_cpu<note_shared_poll>(), {at.base, slots[0]});
  }
}

// Prefetches and cache policies change no result, and the emulator has no caches.
void decode_cache_hint(Decoder& decoder) {
  for (const std::string_view modifier : decoder.statement().modifiers) decoder.take(modifier);
}

}  // namespace

std::optional<StoredBytes> stored_bytes(const Warp& warp, const Instruction& instruction, unsigned lane) {
  for (const Type type : {Type::b8, Type::b16, Type::b32, Type::b64}) {
    if (instruction.run != *handlers_for(type, 1, false, false, Space::generic).checked) continue;
    StoredBytes bytes{};
    const unsigned size = ptx::size_of(type);
    for (unsigned i = 0; i * size < instruction.memory.size; ++i) {
      const Slot slot = instruction.slots[i + 1];
      const u64 value = size == sizeof(u64) ? warp.lanes<u64>(slot)[lane] : warp.lanes<u32>(slot)[lane];
      std::memcpy(&bytes[i * size], &value, size);
    }
    return bytes;
  }
  return std::nullopt;
}

void add_load_store_instructions(InstructionTable& table) {
  table.add({"ld", "ldu", "st"}, decode_load_or_store);
  table.add({"prefetch", "prefetchu", "applypriority", "discard", "createpolicy"}, decode_cache_hint);
}

}  // namespace emu
