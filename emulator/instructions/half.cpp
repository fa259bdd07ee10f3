// Arithmetic on halves and bfloat16s, alone and in pairs.
#include "emulator/instructions/atomics.hpp"
#include "emulator/instructions/half_formats.hpp"
#include "emulator/instructions/table.hpp"

namespace emu {
namespace {

enum class HalfOperation : u32 {
  add,
  subtract,
  multiply,
  multiply_add,
  minimum,
  maximum,
  absolute,
  negate,
  exp2,
  tanh
};

double extreme(HalfMode mode, double a, double b) {
  if (std::isunordered(a, b)) return mode.passes_nan != 0 ? a + b : std::isnan(a) ? b : a;
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  return a_is_less == (static_cast<HalfOperation>(mode.operation) == HalfOperation::minimum) ? a : b;
}

// A product of two halves is exact as a double.
double evaluate(HalfMode mode, double a, double b, double c) {
  switch (static_cast<HalfOperation>(mode.operation)) {
    case HalfOperation::add:
      return sum_rounded_to_odd(a, b);
    case HalfOperation::subtract:
      return sum_rounded_to_odd(a, -b);
    case HalfOperation::multiply:
      return a * b;
    case HalfOperation::multiply_add:
      return sum_rounded_to_odd(a * b, c);
    case HalfOperation::absolute:
      return std::abs(a);
    case HalfOperation::negate:
      return -a;
    case HalfOperation::exp2:
      return std::exp2(a);
    case HalfOperation::tanh:
      return std::tanh(a);
    default:
      return extreme(mode, a, b);
  }
}

u32 compute(HalfMode mode, u32 a, u32 b, u32 c) {
  const auto half_at = [&](unsigned shift) -> u32 {
    return mode.output(evaluate(mode, mode.input(a >> shift), mode.input(b >> shift), mode.input(c >> shift))) << shift;
  };
  return mode.is_pair != 0 ? half_at(0) | half_at(16) : half_at(0);
}

void emit_arithmetic(Decoder& decoder, HalfOperation operation, std::size_t arguments) {
  if (operation == HalfOperation::exp2 || operation == HalfOperation::tanh) decoder.expect(decoder.take("approx"));
  const Type type = decoder.take_type();
  HalfMode mode = take_half_mode(decoder, type);
  mode.operation = static_cast<u32>(operation);
  const std::array types{type, type, type};
  const auto one_lane = [](Variant variant, u32 a, u32 b, u32 c) {
    return compute(HalfMode::from(variant.bits), a, b, c);
  };
  Instruction& instruction =
      emit_elementwise(decoder, lane_by_lane(one_lane), type, std::span(types).first(arguments), mode.bits());
  for (std::size_t unused = arguments + 1; unused <= 3; ++unused) instruction.slots[unused] = instruction.slots[1];
}

template <HalfOperation kOperation, std::size_t kArguments>
void decode_arithmetic(Decoder& decoder) {
  emit_arithmetic(decoder, kOperation, kArguments);
}

template <class Word, HalfFormat kFormat>
struct AtomicSum {
  Word operator()(Word old, Word value, Word /*unused*/) const {
    HalfMode mode;
    mode.format = kFormat;
    mode.is_pair = sizeof(Word) == 4 ? 1 : 0;
    return compute(mode, old, value, 0);
  }
};

template <class Word>
Handler atomic_sum(HalfFormat format) {
  return format == HalfFormat::f16 ? atomic_update<Word, AtomicSum<Word, HalfFormat::f16>>
                                   : atomic_update<Word, AtomicSum<Word, HalfFormat::bf16>>;
}

void decode_atomic(Decoder& decoder) {
  const Type type = decoder.take_type();
  decoder.expect(is_half(type) && decoder.take("add") && decoder.take("noftz"));
  const HalfFormat format = half_format(type);
  emit_atomic(decoder, is_half_pair(type) ? atomic_sum<u32>(format) : atomic_sum<u16>(format), type, 1);
}

}  // namespace

void add_half_instructions(InstructionTable& table) {
  table.add({"add"}, decode_arithmetic<HalfOperation::add, 2>, Types::reduced);
  table.add({"sub"}, decode_arithmetic<HalfOperation::subtract, 2>, Types::reduced);
  table.add({"mul"}, decode_arithmetic<HalfOperation::multiply, 2>, Types::reduced);
  table.add({"fma"}, decode_arithmetic<HalfOperation::multiply_add, 3>, Types::reduced);
  table.add({"min"}, decode_arithmetic<HalfOperation::minimum, 2>, Types::reduced);
  table.add({"max"}, decode_arithmetic<HalfOperation::maximum, 2>, Types::reduced);
  table.add({"abs"}, decode_arithmetic<HalfOperation::absolute, 1>, Types::reduced);
  table.add({"neg"}, decode_arithmetic<HalfOperation::negate, 1>, Types::reduced);
  table.add({"ex2"}, decode_arithmetic<HalfOperation::exp2, 1>, Types::reduced);
  table.add({"tanh"}, decode_arithmetic<HalfOperation::tanh, 1>, Types::reduced);
  table.add({"atom", "red"}, decode_atomic, Types::reduced);
}

}  // namespace emu
