// Block-wide barriers. slots[0] is the barrier's number, slots[1] the thread count or 0, slots[2] the vote of bar.red.
#include "emulator/execution/block.hpp"
#include "emulator/instructions/collectives.hpp"
#include "emulator/instructions/elementwise.hpp"
#include "emulator/instructions/table.hpp"

namespace emu {
namespace {

enum class Form : u32 { sync, arrive, reduce };
enum class Reduction : u32 { count, all, any };

const Instruction* barrier(Warp& warp, const Instruction* instruction) {
  const unsigned lane = first_lane(warp.active());
  const unsigned number = warp.lanes<u32>(instruction->slots[0])[lane] % kBarrierCount;
  Block::Barrier& state = warp.block().barrier(number);
  state.expected_threads = warp.lanes<u32>(instruction->slots[1])[lane];
  const auto form = static_cast<Form>(instruction->mode);
  if (form == Form::reduce)
    state.votes += std::popcount(true_lanes(warp.lanes<bool>(instruction->slots[2])) & warp.active());
  return warp.reach_barrier(instruction, number, form != Form::arrive);
}

const Instruction* read_votes(Warp& warp, const Instruction* instruction) {
  const u32 votes = warp.barrier_result();
  const u32 outcomes[] = {votes, pack(votes == 0), pack(votes != 0)};
  Lanes<u32> results;
  results.fill(outcomes[instruction->mode]);
  commit(warp, instruction->slots[0], results);
  return instruction + 1;
}

// bar.red result, number, {count,} vote. For "all", the votes against are counted.
void decode_barrier_reduction(Decoder& decoder) {
  const auto reduction = static_cast<Reduction>(decoder.require_one_of({"popc", "and", "or"}));
  const Type type = decoder.take_type();
  decoder.expect(type == (reduction == Reduction::count ? Type::u32 : Type::pred));
  const bool has_count = decoder.operand_count() == 4;
  ptx::Operand vote = decoder.operand(has_count ? 3 : 2);
  vote.negated ^= reduction == Reduction::all;
  const Slot count = has_count ? decoder.source(2, Type::u32) : decoder.constant(0, Type::u32);
  decoder.emit(barrier, {decoder.source(1, Type::u32), count, decoder.source(vote, Type::pred)}).mode =
      u32(Form::reduce);
  decoder.emit(read_votes, {decoder.destination(0, type)}).mode = static_cast<u32>(reduction);
}

void decode_barrier(Decoder& decoder) {
  decoder.take("cta");
  decoder.take("aligned");
  const auto form = static_cast<Form>(decoder.require_one_of({"sync", "arrive", "red"}));
  if (decoder.take("warp")) return emit_warp_barrier(decoder, decoder.source(0, Type::b32));
  if (form == Form::reduce) return decode_barrier_reduction(decoder);
  const Slot count = decoder.operand_count() > 1 ? decoder.source(1, Type::u32) : decoder.constant(0, Type::u32);
  decoder.emit(barrier, {decoder.source(0, Type::u32), count}).mode = static_cast<u32>(form);
}

}  // namespace

void add_barrier_instructions(InstructionTable& table) { table.add({"bar", "barrier"}, decode_barrier); }

}  // namespace emu
