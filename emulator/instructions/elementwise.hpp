#pragma once

#include <tuple>
#include <utility>

#include "emulator/decode/decoder.hpp"
#include "emulator/instructions/lane_values.hpp"

// Handlers made from a lambda that computes one lane's result: slots[0] = operation(slots[1], slots[2], ...).
// The lambda captures nothing; if its first parameter is a Variant, that brings it Instruction::mode.
namespace emu {

struct Variant {
  u32 bits;
};

template <class T>
constexpr Type type_of() {
  constexpr Type kIntegers[2][4] = {{Type::u8, Type::u16, Type::u32, Type::u64},
                                    {Type::s8, Type::s16, Type::s32, Type::s64}};
  if constexpr (std::is_same_v<T, bool>) {
    return Type::pred;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? Type::f32 : Type::f64;
  } else {
    return kIntegers[std::is_signed_v<T>][std::countr_zero(sizeof(T))];
  }
}

template <class Operation, bool kTakesVariant, class Result, class... Arguments>
struct ElementwiseBase {
  static constexpr Type kResultType = type_of<Result>();
  static constexpr std::array<Type, sizeof...(Arguments)> kArgumentTypes{type_of<Arguments>()...};

  static const Instruction* all_lanes(Warp& warp, const Instruction* instruction) {
    return all_lanes_of(warp, instruction, std::index_sequence_for<Arguments...>());
  }
  static const Instruction* active_lanes(Warp& warp, const Instruction* instruction) {
    return active_lanes_of(warp, instruction, std::index_sequence_for<Arguments...>());
  }

 private:
  static Stored<Result> apply([[maybe_unused]] u32 mode, Stored<Arguments>... arguments) {
    if constexpr (kTakesVariant) {
      return pack<Result>(Operation()(Variant{mode}, unpack<Arguments>(arguments)...));
    } else {
      return pack<Result>(Operation()(unpack<Arguments>(arguments)...));
    }
  }

  // A result shares a slot with an argument only lane for lane, so the loops carry no dependence.
  template <std::size_t... kIndex>
  static const Instruction* all_lanes_of(Warp& warp, const Instruction* instruction, std::index_sequence<kIndex...>) {
    const std::tuple<const Stored<Arguments>*...> sources{warp.lanes<Arguments>(instruction->slots[kIndex + 1])...};
    Stored<Result>* results = warp.lanes<Result>(instruction->slots[0]);
    const u32 mode = instruction->mode;
    if (warp.active() == kAllLanes) [[likely]] {
#pragma GCC ivdep
      for (unsigned lane = 0; lane < kWarpSize; ++lane) results[lane] = apply(mode, std::get<kIndex>(sources)[lane]...);
    } else {
#pragma GCC ivdep
      for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        const auto keep_new = static_cast<Stored<Result>>(static_cast<s32>(warp.active_lanes()[lane]));
        results[lane] = (apply(mode, std::get<kIndex>(sources)[lane]...) & keep_new) | (results[lane] & ~keep_new);
      }
    }
    return instruction + 1;
  }

  template <std::size_t... kIndex>
  static const Instruction* active_lanes_of(Warp& warp, const Instruction* instruction,
                                            std::index_sequence<kIndex...>) {
    const std::tuple<const Stored<Arguments>*...> sources{warp.lanes<Arguments>(instruction->slots[kIndex + 1])...};
    Stored<Result>* results = warp.lanes<Result>(instruction->slots[0]);
    for (const unsigned lane : EachLane(warp.active())) {
      results[lane] = apply(instruction->mode, std::get<kIndex>(sources)[lane]...);
    }
    return instruction + 1;
  }
};

template <class Operation, class Signature = decltype(&Operation::operator())>
struct Elementwise;

template <class Operation, class Result, class... Arguments>
struct Elementwise<Operation, Result (Operation::*)(Arguments...) const>
    : ElementwiseBase<Operation, false, Result, Arguments...> {};

template <class Operation, class Result, class... Arguments>
struct Elementwise<Operation, Result (Operation::*)(Variant, Arguments...) const>
    : ElementwiseBase<Operation, true, Result, Arguments...> {};

// For cheap operations that cannot trap: it computes all 32 lanes with vector instructions, active or not.
template <class Operation>
Handler vectorized(Operation /*operation*/) {
  return for_this_cpu<&Elementwise<Operation>::all_lanes>();
}

// For costly or rare operations: it computes the active lanes one by one.
template <class Operation>
Handler lane_by_lane(Operation /*operation*/) {
  return &Elementwise<Operation>::active_lanes;
}

// Binds the statement's operands, in order, to a result and arguments of these types.
Instruction& emit_elementwise(Decoder& decoder, Handler handler, Type result, std::span<const Type> arguments,
                              u32 mode);

template <class Operation>
Instruction& emit_vectorized(Decoder& decoder, Operation operation, u32 mode = 0) {
  using Signature = Elementwise<Operation>;
  return emit_elementwise(decoder, vectorized(operation), Signature::kResultType, Signature::kArgumentTypes, mode);
}

template <class Operation>
Instruction& emit_lane_by_lane(Decoder& decoder, Operation operation, u32 mode = 0) {
  using Signature = Elementwise<Operation>;
  return emit_elementwise(decoder, lane_by_lane(operation), Signature::kResultType, Signature::kArgumentTypes, mode);
}

// Calls `action.operator()<T>()` for the one of `Candidates` that is `type`, and rejects the statement if none is.
// A bit type counts as unsigned.
template <class... Candidates, class Action>
void with_type(Decoder& decoder, Type type, const Action& action) {
  if (type >= Type::b8 && type <= Type::b64) type = Type(int(type) - int(Type::b8) + int(Type::u8));
  decoder.expect(((type == type_of<Candidates>() && (action.template operator()<Candidates>(), true)) || ...));
}

template <class Action>
void with_integer_type(Decoder& decoder, Type type, const Action& action) {
  with_type<u16, s16, u32, s32, u64, s64>(decoder, type, action);
}

// For operations that only the width matters to: T is u32 or u64.
template <class Action>
void with_word_for(Decoder& decoder, Type type, const Action& action) {
  decoder.expect(ptx::size_of(type) <= 8);
  with_type<u32, u64>(decoder, ptx::size_of(type) == 8 ? Type::u64 : Type::u32, action);
}

}  // namespace emu
