// Shuffles, votes, matches and reductions. slots[0] is the member mask, slots[1] the value, slots[2] the result.
#include "emulator/instructions/collectives.hpp"

#include <algorithm>

#include "emulator/execution/block.hpp"
#include "emulator/instructions/elementwise.hpp"
#include "emulator/instructions/table.hpp"
#include "emulator/observe/observer.hpp"

namespace emu {
namespace {

const Instruction* rendezvous(Warp& warp, const Instruction* instruction) { return warp.rendezvous(instruction); }

const Instruction* active_mask(Warp& warp, const Instruction* instruction) {
  Lanes<u32> masks;
  masks.fill(warp.active());
  commit(warp, instruction->slots[0], masks);
  return instruction + 1;
}

// Calls `action(group, members)` for each set of active lanes that name the same members.
template <class Action>
void for_each_team(const Warp& warp, const Instruction& instruction, LaneMask present, const Action& action) {
  for_each_group(warp.lanes<u32>(instruction.slots[0]), warp.active(),
                 [&](LaneMask group, LaneMask mask) { action(group, mask & present); });
}

void fill_lanes(Lanes<u32>& values, LaneMask lanes, u32 value) {
  if (lanes == kAllLanes) return values.fill(value);
  for (const unsigned lane : EachLane(lanes)) values[lane] = value;
}

enum class Shuffle { up, down, butterfly, index };

// slots[3] says whether the source was in range; slots[4] and slots[5] are PTX's operands b and c.
template <Shuffle kKind>
void shuffle(Warp& warp, const Instruction& instruction, const void* values, LaneMask present) {
  const u32* selectors = warp.lanes<u32>(instruction.slots[4]);
  const u32* bounds = warp.lanes<u32>(instruction.slots[5]);
  Lanes<u32> sources, in_range, results;
  for (s32 lane = 0; lane < static_cast<s32>(kWarpSize); ++lane) {
    const s32 selector = static_cast<s32>(selectors[lane] & 31);
    const s32 segment = static_cast<s32>(bounds[lane] >> 8 & 31);
    const s32 limit = (lane & segment) | (static_cast<s32>(bounds[lane] & 31) & ~segment);
    const s32 source = kKind == Shuffle::up          ? lane - selector
                       : kKind == Shuffle::down      ? lane + selector
                       : kKind == Shuffle::butterfly ? lane ^ selector
                                                     : (lane & segment) | (selector & ~segment);
    const bool valid = kKind == Shuffle::up ? source >= limit : source <= limit;
    in_range[lane] = pack(valid);
    sources[lane] = valid ? source : lane;
  }
  for (unsigned lane = 0; lane < kWarpSize; ++lane) results[lane] = static_cast<const u32*>(values)[sources[lane]];
  if (Observer* observer = warp.block().observer()) observer->shuffle(warp, instruction, sources, present);
  if (present != kAllLanes) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) results[lane] &= 0 - (present >> sources[lane] & 1);
  }
  commit(warp, instruction.slots[2], results);
  commit(warp, instruction.slots[3], in_range);
}

#if defined(__x86_64__)
template <Shuffle kKind>
[[gnu::target("avx2"), gnu::flatten]] void shuffle_with_avx2(Warp& warp, const Instruction& instruction,
                                                             const void* values, LaneMask present) {
  shuffle<kKind>(warp, instruction, values, present);
}
#endif

template <Shuffle kKind>
auto shuffle_for_this_cpu() {
#if defined(__x86_64__)
  if (settings().use_avx2) return &shuffle_with_avx2<kKind>;
#endif
  return &shuffle<kKind>;
}

enum class Vote : u32 { all, any, uniform, ballot };

void vote(Warp& warp, const Instruction& instruction, const void* values, LaneMask present) {
  const LaneMask yes = true_lanes(static_cast<const u32*>(values));
  Lanes<u32> results{};
  for_each_team(warp, instruction, present, [&](LaneMask group, LaneMask members) {
    const LaneMask ballot = yes & members;
    const u32 outcomes[] = {pack(ballot == members), pack(ballot != 0), pack(ballot == members || ballot == 0), ballot};
    fill_lanes(results, group, outcomes[instruction.mode]);
  });
  commit(warp, instruction.slots[2], results);
}

// `mode` is 1 for match.all, whose predicate goes to slots[3].
template <class Word>
void match(Warp& warp, const Instruction& instruction, const void* untyped_values, LaneMask present) {
  const auto* values = static_cast<const Word*>(untyped_values);
  Lanes<u32> results{}, all_equal{};
  for_each_team(warp, instruction, present, [&](LaneMask group, LaneMask members) {
    for (const unsigned lane : EachLane(group)) {
      LaneMask equal = 0;
      for (const unsigned other : EachLane(members)) equal |= values[other] == values[lane] ? lane_bit(other) : 0;
      all_equal[lane] = pack(equal == members);
      results[lane] = instruction.mode == 0 ? equal : equal & all_equal[lane];
    }
  });
  commit(warp, instruction.slots[2], results);
  commit(warp, instruction.slots[3], all_equal);
}

template <class T>
T combine(u32 operation, T a, T b) {
  const T outcomes[] = {static_cast<T>(u32(a) + u32(b)), std::min(a, b), std::max(a, b), a & b, a | b, a ^ b};
  return outcomes[operation];
}

template <class T>
void reduce(Warp& warp, const Instruction& instruction, const void* untyped_values, LaneMask present) {
  const auto* values = static_cast<const u32*>(untyped_values);
  Lanes<u32> results{};
  for_each_team(warp, instruction, present, [&](LaneMask group, LaneMask members) {
    if (members == 0) return;
    T total = unpack<T>(values[first_lane(members)]);
    for (const unsigned lane : EachLane(members & (members - 1))) {
      total = combine(instruction.mode, total, unpack<T>(values[lane]));
    }
    fill_lanes(results, group, pack(total));
  });
  commit(warp, instruction.slots[2], results);
}

constexpr Collective kBarrier{[](Warp&, const Instruction&, const void*, LaneMask) {}};
constexpr Collective kVote{vote};
constexpr Collective kMatches[] = {{match<u32>}, {match<u64>, true}};
constexpr Collective kReductions[] = {{reduce<u32>}, {reduce<s32>}};

// The forms without .sync, from before Volta, take whichever lanes are active.
Slot take_member_mask(Decoder& decoder, std::size_t operand) {
  if (decoder.take("sync")) return decoder.source(operand, Type::b32);
  const Slot mask = decoder.temporary(Type::b32);
  decoder.emit(active_mask, {mask});
  return mask;
}

Slot second_result(Decoder& decoder) {
  const auto results = decoder.elements(0);
  return results.size() > 1 ? decoder.destination(results[1], Type::pred) : decoder.temporary(Type::pred);
}

void emit_collective(Decoder& decoder, const Collective& collective, u32 mode, std::initializer_list<Slot> slots) {
  Instruction& instruction = decoder.emit(rendezvous, slots);
  instruction.detail = &collective;
  instruction.mode = mode;
}

void decode_shuffle(Decoder& decoder) {
  static const Collective kShuffles[] = {{shuffle_for_this_cpu<Shuffle::up>()},
                                         {shuffle_for_this_cpu<Shuffle::down>()},
                                         {shuffle_for_this_cpu<Shuffle::butterfly>()},
                                         {shuffle_for_this_cpu<Shuffle::index>()}};
  const unsigned kind = decoder.require_one_of({"up", "down", "bfly", "idx"});
  decoder.expect(decoder.take_type() == Type::b32);
  emit_collective(decoder, kShuffles[kind], 0,
                  {take_member_mask(decoder, 4), decoder.source(1, Type::b32),
                   decoder.destination(decoder.elements(0)[0], Type::b32), second_result(decoder),
                   decoder.source(2, Type::b32), decoder.source(3, Type::b32)});
}

void decode_vote(Decoder& decoder) {
  const unsigned kind = decoder.require_one_of({"all", "any", "uni", "ballot"});
  const Type type = decoder.take_type();
  decoder.expect(type == (static_cast<Vote>(kind) == Vote::ballot ? Type::b32 : Type::pred));
  emit_collective(decoder, kVote, kind,
                  {take_member_mask(decoder, 2), decoder.source(1, Type::pred), decoder.destination(0, type)});
}

void decode_match(Decoder& decoder) {
  const unsigned kind = decoder.require_one_of({"any", "all"});
  const Type type = decoder.take_type();
  decoder.expect(type == Type::b32 || type == Type::b64);
  emit_collective(decoder, kMatches[type == Type::b64], kind,
                  {take_member_mask(decoder, 2), decoder.source(1, type),
                   decoder.destination(decoder.elements(0)[0], Type::b32), second_result(decoder)});
}

void decode_reduction(Decoder& decoder) {
  const unsigned operation = decoder.require_one_of({"add", "min", "max", "and", "or", "xor"});
  const Type type = decoder.take_type();
  decoder.expect(ptx::size_of(type) == 4);
  emit_collective(decoder, kReductions[ptx::is_signed(type)], operation,
                  {take_member_mask(decoder, 2), decoder.source(1, type), decoder.destination(0, type)});
}

void decode_active_mask(Decoder& decoder) {
  decoder.expect(decoder.take_type() == Type::b32);
  decoder.emit(active_mask, {decoder.destination(0, Type::b32)});
}

}  // namespace

void emit_warp_barrier(Decoder& decoder, Slot member_mask) {
  emit_collective(decoder, kBarrier, 0, {member_mask, member_mask});
}

bool orders_memory(const Instruction& collective) { return collective.detail == &kBarrier; }

void add_collective_instructions(InstructionTable& table) {
  table.add({"shfl"}, decode_shuffle);
  table.add({"vote"}, decode_vote);
  table.add({"match"}, decode_match);
  table.add({"redux"}, decode_reduction, Types::integer);
  table.add({"activemask"}, decode_active_mask);
}

}  // namespace emu
