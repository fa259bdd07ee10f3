// Moves matrix fragments between memory and registers, and transposes them.
#include "emulator/instructions/matrix_transfer.hpp"

#include "emulator/execution/access.hpp"
#include "emulator/instructions/lane_values.hpp"
#include "emulator/instructions/matrix_fragments.hpp"
#include "emulator/instructions/warp_window.hpp"

namespace emu {
namespace {

struct Transfer {
  Fragment fragment;
  bool column_major = false;
  unsigned per_access = 1;  // elements
  bool has_whole_runs = false;
};

constexpr u8 kRowBytes = 16;

template <class T>
bool is_uniform(const T* values) {
  T differences = 0;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) differences |= values[lane] ^ values[0];
  return differences == 0;
}

// The fast way, for a matrix that lies in one array and whose registers each hold eight runs of 16 bytes.
bool load_whole_runs(Warp& warp, const Instruction& instruction, const Lanes<u64>& origins) {
  const auto& transfer = instruction.detail_as<Transfer>();
  const Layout& layout = *transfer.fragment.layout;
  const u32* strides = warp.lanes<u32>(instruction.slots[1]);
  if (!transfer.has_whole_runs || warp.block().observer() != nullptr || warp.active() != kAllLanes ||
      !is_uniform(strides) || !is_uniform(origins.data())) {
    return false;
  }
  const u64 bits = bits_of(layout.element);
  const auto [lines, length] =
      transfer.column_major ? std::pair(layout.columns, layout.rows) : std::pair(layout.rows, layout.columns);
  const u64 origin = origins[0] - window_of(instruction.memory.space), pitch = strides[0] * bits / 8;
  const MemoryRange range = range_around(warp, instruction.memory.space, origin);
  const u64 offset = origin - range.begin;
  const bool is_inside = offset < range.size && (lines - 1) * pitch + length * bits / 8 <= range.size - offset;
  if (!is_inside || range.lane_stride != 0 || origin % kRowBytes != 0 || strides[0] * bits % (u64{8} * kRowBytes) != 0)
    return false;

  for (unsigned i = 0; i < layout.registers; ++i) {
    const Position at = layout.held[std::size_t{i} * layout.per_register][0];
    const auto [line, place] = transfer.column_major ? std::pair(at.column, at.row) : std::pair(at.row, at.column);
    const std::byte* first = range.storage + offset + line * pitch + place * bits / 8;
    u32* words = warp.lanes<u32>(transfer.fragment.slots[i]);
    for (std::size_t run = 0; run < 8; ++run) std::memcpy(words + 4 * run, first + run * pitch, kRowBytes);
  }
  return true;
}

// Word is a register's lane, and Piece what one access moves.
template <class Word, class Piece>
void move_pieces(Warp& warp, const Instruction* instruction, const Lanes<u64>& origins) {
  const auto& transfer = instruction->detail_as<Transfer>();
  const Layout& layout = *transfer.fragment.layout;
  const std::vector<Slot>& slots = transfer.fragment.slots;
  const bool loads = instruction->memory.kind == AccessKind::read;
  const s64 bits = bits_of(layout.element);
  const auto strides = read_as<Lanes<s32>>(warp.lanes<s32>(instruction->slots[1]));
  Access access;
  access.form = instruction->memory;
  access.lanes = warp.active();
  for (unsigned i = 0; i < layout.held.size(); i += transfer.per_access) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const Position at = layout.held[i][lane];
      const s64 stride = strides[lane];
      const s64 index = transfer.column_major ? at.column * stride + at.row : at.row * stride + at.column;
      access.address[lane] = origins[lane] + (index * bits >> 3);
    }
    resolve(warp, *instruction, access);
    Word* words = warp.lanes<Word>(slots[i / layout.per_register]);
    const unsigned first_byte = i % layout.per_register * bits / 8;
    for (const unsigned lane : EachLane(access.lanes)) {
      std::byte* piece = reinterpret_cast<std::byte*>(words + lane) + first_byte;
      write_as(loads ? piece : access.storage[lane], read_as<Piece>(loads ? access.storage[lane] : piece));
    }
  }
}

// slots[1] is the stride, in elements.
template <class Word, class Piece>
const Instruction* transfer_fragment(Warp& warp, const Instruction* instruction) {
  Lanes<u64> origins;
  read_addresses(warp, *instruction, origins);
  if (!load_whole_runs(warp, *instruction, origins)) move_pieces<Word, Piece>(warp, instruction, origins);
  const Fragment& fragment = instruction->detail_as<Transfer>().fragment;
  const Layout& layout = *fragment.layout;
  const std::vector<Slot>& slots = fragment.slots;
  const bool loads = instruction->memory.kind == AccessKind::read;
  for (unsigned i = layout.registers; loads && i < slots.size(); ++i) {
    commit(warp, slots[i], read_as<Lanes<Word>>(warp.lanes<Word>(slots[i % layout.registers])));
  }
  return instruction + 1;
}

// In an 8 by 8 matrix of 16-bit elements, a lane holds columns 2 * (lane % 4) and the next of row lane / 4.
Lanes<u32> transposed(const u32* matrix) {
  Lanes<u32> result;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const unsigned column = lane / 4;
    const auto from_row = [&](unsigned row) { return matrix[4 * row + column / 2] >> (16 * (column % 2)) & 0xffff; };
    result[lane] = from_row(2 * (lane % 4)) | from_row(2 * (lane % 4) + 1) << 16;
  }
  return result;
}

// Each eight lanes name the rows of one matrix. `mode` is the number of matrices, which go to slots[1] and on.
template <bool kTransposes>
const Instruction* load_matrices(Warp& warp, const Instruction* instruction) {
  Access access;
  access.form = instruction->memory;
  access.lanes = warp.active() & kAllLanes >> (kWarpSize - 8 * instruction->mode);
  read_addresses(warp, *instruction, access.address);
  if (access.lanes != 0) resolve(warp, *instruction, access);
  std::array<Lanes<u32>, 4> matrices{};
  for (const unsigned lane : EachLane(access.lanes)) {
    std::memcpy(&matrices[lane / 8][4 * (lane % 8)], access.storage[lane], kRowBytes);
  }
  for (unsigned i = 0; i < instruction->mode; ++i) {
    commit(warp, instruction->slots[i + 1], kTransposes ? transposed(matrices[i].data()) : matrices[i]);
  }
  return instruction + 1;
}

const Instruction* move_matrix(Warp& warp, const Instruction* instruction) {
  commit(warp, instruction->slots[0], transposed(warp.lanes<u32>(instruction->slots[1])));
  return instruction + 1;
}

}  // namespace

void decode_wmma_transfer(Decoder& decoder) {
  const bool loads = decoder.require_one_of({"store", "load"}) == 1;
  const auto matrix = static_cast<Matrix>(std::min(decoder.require_one_of({"a", "b", "c", "d"}), 2U));
  const Shape shape = take_shape(decoder);
  const Layout& layout = tiled_layout(decoder, matrix, shape, take_element(decoder));
  gather_warp(decoder);

  Transfer transfer{loads ? destination_fragment(decoder, layout) : source_fragment(decoder, 1, layout)};
  transfer.column_major = decoder.require_one_of({"row", "col"}) == 1;
  // A register moves in one piece if its elements are neighbours in memory.
  if (layout.per_register > 1 && (layout.held[0][0].column == layout.held[1][0].column) == transfer.column_major) {
    transfer.per_access = layout.per_register;
  }
  const u8 size = transfer.per_access * bits_of(layout.element) / 8;
  decoder.expect(size != 0);
  transfer.has_whole_runs =
      loads && size == sizeof(u32) && transfer.column_major == (matrix == Matrix::b) && matrix != Matrix::accumulator;
  const Handler handler = size == 8   ? transfer_fragment<u64, u64>
                          : size == 4 ? transfer_fragment<u32, u32>
                          : size == 2 ? transfer_fragment<u32, u16>
                                      : transfer_fragment<u32, u8>;
  const Slot stride = decoder.operand_count() > 2
                          ? decoder.source(2, Type::s32)
                          : decoder.constant(transfer.column_major ? layout.rows : layout.columns, Type::s32);
  const Address at = decoder.address(decoder.operand(loads ? 1 : 0), decoder.take_space());
  const MemoryForm form{.kind = loads ? AccessKind::read : AccessKind::write, .size = size};
  decoder.emit_access(handler, at, form, {stride}).detail = decoder.keep(std::move(transfer));
}

void decode_load_matrix(Decoder& decoder) {
  const u32 count = 1U << decoder.require_one_of({"x1", "x2", "x4"});
  const auto results = decoder.elements(0);
  decoder.expect(decoder.take("m8n8") && decoder.take("b16") && results.size() == count);
  gather_warp(decoder);
  std::array<Slot, 4> slots{};
  for (u32 i = 0; i < count; ++i) slots[i] = decoder.destination(results[i], Type::b32);
  const Handler handler = decoder.take("trans") ? load_matrices<true> : load_matrices<false>;
  const Address at = decoder.address(decoder.operand(1), decoder.take_space());
  decoder.emit_access(handler, at, {.size = kRowBytes}, {slots[0], slots[1], slots[2], slots[3]}).mode = count;
}

void decode_move_matrix(Decoder& decoder) {
  decoder.expect(decoder.take("m8n8") && decoder.take("trans") && decoder.take("b16"));
  gather_warp(decoder);
  decoder.emit(move_matrix, {decoder.destination(0, Type::b32), decoder.source(1, Type::b32)});
}

}  // namespace emu
