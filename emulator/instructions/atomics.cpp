#include "emulator/instructions/atomics.hpp"

#include <algorithm>

#include "emulator/execution/block.hpp"
#include "emulator/instructions/float_rules.hpp"
#include "emulator/instructions/memory_form.hpp"
#include "emulator/instructions/table.hpp"
#include "emulator/observe/observer.hpp"

namespace emu {
namespace {

template <class T, class Update>
Handler handler_for(Update /*update*/) {
  return atomic_update<T, Update>;
}

enum class Operation { add, min, max, bit_and, bit_or, bit_xor, exchange, increment, decrement, compare_and_swap };

template <class T>
Handler integer_handler(Operation operation) {
  using Bits = std::make_unsigned_t<T>;
  switch (operation) {
    case Operation::add:
      return handler_for<Bits>([](Bits old, Bits value, Bits) { return old + value; });
    case Operation::min:
      return handler_for<T>([](T old, T value, T) { return std::min(old, value); });
    case Operation::max:
      return handler_for<T>([](T old, T value, T) { return std::max(old, value); });
    case Operation::bit_and:
      return handler_for<Bits>([](Bits old, Bits value, Bits) { return old & value; });
    case Operation::bit_or:
      return handler_for<Bits>([](Bits old, Bits value, Bits) { return old | value; });
    case Operation::bit_xor:
      return handler_for<Bits>([](Bits old, Bits value, Bits) { return old ^ value; });
    case Operation::exchange:
      return handler_for<Bits>([](Bits, Bits value, Bits) { return value; });
    case Operation::increment:
      return handler_for<Bits>([](Bits old, Bits limit, Bits) { return old >= limit ? 0 : old + 1; });
    case Operation::decrement:
      return handler_for<Bits>([](Bits old, Bits limit, Bits) { return old == 0 || old > limit ? limit : old - 1; });
    default:
      return handler_for<Bits>([](Bits old, Bits expected, Bits value) { return old == expected ? value : old; });
  }
}

void decode_integer_atomic(Decoder& decoder) {
  const auto operation = static_cast<Operation>(
      decoder.require_one_of({"add", "min", "max", "and", "or", "xor", "exch", "inc", "dec", "cas"}));
  const Type type = decoder.take_type();
  const unsigned value_count = operation == Operation::compare_and_swap ? 2 : 1;
  if (type == Type::b16 && value_count == 2) {
    const auto swap = [](u16 old, u16 expected, u16 value) { return old == expected ? value : old; };
    return emit_atomic(decoder, handler_for<u16>(swap), type, value_count);
  }
  with_type<u32, s32, u64, s64>(
      decoder, type, [&]<class T>() { emit_atomic(decoder, integer_handler<T>(operation), type, value_count); });
}

// Global memory has adders of its own, which flush subnormal floats and leave a double's NaN as it is.
void decode_float_atomic(Decoder& decoder) {
  decoder.expect(decoder.take("add"));
  const Type type = decoder.take_type();
  const auto add_float = [](float old, float value, bool is_global) {
    return canonical(is_global ? flushed(flushed(old) + flushed(value)) : old + value);
  };
  const auto add_double = [](double old, double value, bool is_global) {
    if (is_global && std::isunordered(old, value)) return std::isnan(value) ? value : old;
    return preferring_nan(old, old + value);
  };
  emit_atomic(decoder, type == Type::f32 ? handler_for<float>(add_float) : handler_for<double>(add_double), type, 1);
}

const Instruction* fence(Warp& warp, const Instruction* instruction) {
  std::atomic_thread_fence(std::memory_order_acq_rel);
  if (Observer* observer = warp.block().observer()) observer->fence(warp, *instruction, instruction->memory.scope);
  return instruction + 1;
}

void decode_fence(Decoder& decoder) {
  decoder.take_one_of({"sc", "acq_rel", "acquire", "release"});
  const Scope scope = take_scope(decoder);
  decoder.emit(fence).memory.scope = scope;
}

}  // namespace

bool find_atomic_window(Warp& warp, const Instruction& instruction, WarpWindow& window) {
  const MemoryForm& form = instruction.memory;
  Block& block = warp.block();
  if (instruction.mode != 0 || block.observer() != nullptr) return false;
  if (form.space == Space::shared) return !form.wide_address && find_window<u32>(warp, instruction, window);
  if (form.space != Space::global || !form.wide_address) return false;
  block.take_turn();
  const u64 first = first_address<u64>(warp, instruction);
  const Allocation* allocation = block.allocation_at(first + instruction.offset);
  return allocation != nullptr && !allocation->freed && !allocation->has_other_writers() &&
         find_window<u64>(warp, instruction, window);
}

void emit_atomic(Decoder& decoder, Handler handler, Type type, unsigned value_count) {
  const bool has_result = decoder.opcode() == "atom";
  const std::size_t address_operand = has_result ? 1 : 0;
  MemoryForm form = take_memory_form(decoder, AccessKind::atomic);
  form.size = ptx::size_of(type);
  const Address at = decoder.address(decoder.operand(address_operand), decoder.take_space());
  const Slot first = decoder.source(address_operand + 1, type);
  const Slot second = value_count == 2 ? decoder.source(address_operand + 2, type) : first;
  const Slot result = has_result ? decoder.destination(0, type) : decoder.temporary(type);
  const bool is_polling = has_result && decoder.is_read(decoder.operand(0));
  decoder.emit_access(handler, at, form, {result, first, second}).mode = is_polling ? 1 : 0;
}

void add_atomic_instructions(InstructionTable& table) {
  table.add({"atom", "red"}, decode_integer_atomic, Types::integer);
  table.add({"atom", "red"}, decode_float_atomic, Types::floating);
  table.add({"membar", "fence"}, decode_fence);
}

}  // namespace emu
