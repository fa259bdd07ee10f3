#include "emulator/instructions/matrix_fragments.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "emulator/instructions/collectives.hpp"

namespace emu {
namespace {

unsigned elements_per_register(Element element) { return std::max(32 / bits_of(element), 1U); }

Layout with_places(Layout layout) {
  for (const Lanes<Position>& held : layout.held) {
    std::transform(held.begin(), held.end(), layout.places.emplace_back().begin(),
                   [&](Position at) { return at.row * layout.columns + at.column; });
  }
  return layout;
}

// Keyed by whatever tells one layout from another.
template <class Make>
const Layout& interned(std::array<unsigned, 5> key, const Make& make) {
  static std::mutex mutex;
  static auto& layouts = *new std::map<std::array<unsigned, 5>, Layout>;
  const std::lock_guard lock(mutex);
  const auto found = layouts.find(key);
  return found != layouts.end() ? found->second : layouts.emplace(key, with_places(make())).first->second;
}

// A tile has 8 lines. Four lanes share a line, and each holds `run` neighbouring elements of it.
// Further elements lie in further tiles: `lines_first` says in which direction the first doubling goes.
std::vector<Lanes<Position>> tiles(unsigned lines, unsigned length, unsigned run, bool lines_first, bool transposed) {
  const unsigned early_lines = lines_first ? std::min(lines / 8, 2U) : 1;
  const unsigned along = length / (4 * run);
  std::vector<Lanes<Position>> held(lines * length / kWarpSize);
  for (unsigned i = 0; i < held.size(); ++i) {
    const unsigned tile = i / run;
    const unsigned first_line = 8 * (tile % early_lines + tile / early_lines / along * early_lines);
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const u16 line = first_line + lane / 4;
      const u16 place = (tile / early_lines % along * 4 + lane % 4) * run + i % run;
      held[i][lane] = transposed ? Position{place, line} : Position{line, place};
    }
  }
  return held;
}

Layout make_tiled(Matrix matrix, Shape shape, Element element) {
  const unsigned rows = matrix == Matrix::b ? shape.k : shape.m;
  const unsigned columns = matrix == Matrix::a ? shape.k : shape.n;
  const unsigned packed = elements_per_register(element);
  // The hardware has no wide product, so it works out the transpose of m8n32, with A and B changing places.
  const bool is_wide = shape.n == 32;
  Layout layout{element, rows, columns, packed, rows * columns / kWarpSize / packed, {}};
  if (matrix == Matrix::a) {
    layout.held = tiles(rows, columns, packed, !is_wide, false);
  } else if (matrix == Matrix::b) {
    layout.held = tiles(columns, rows, packed, is_wide, true);
  } else {
    layout.held = is_wide ? tiles(columns, rows, 2, true, true) : tiles(rows, columns, 2, true, false);
  }
  return layout;
}

Position quad_pair_position(Matrix matrix, Element element, bool column_major, unsigned lane, unsigned i) {
  const unsigned first = 8 * (lane / 4 % 4) + 4 * (lane / 16);
  const auto at = [](unsigned row, unsigned column) { return Position{u16(row), u16(column)}; };
  if (matrix == Matrix::a) return column_major ? at(first + i, lane % 4) : at(first + lane % 4, i);
  if (matrix == Matrix::b) return column_major ? at(i, first + lane % 4) : at(lane % 4, first + i);
  if (element == Element::f16) return at(first + lane % 4, i);
  return at(first + (lane & 1) + (i & 2), (i & 4) + (lane & 2) + (i & 1));
}

Type register_type(const Layout& layout) {
  const bool is_single = layout.element == Element::f32;
  return layout.element == Element::f64 ? Type::f64 : is_single ? Type::f32 : Type::b32;
}

}  // namespace

unsigned bits_of(Element element) {
  constexpr unsigned kBits[] = {16, 16, 32, 32, 64, 32, 8, 8, 4, 4, 1};
  return kBits[static_cast<unsigned>(element)];
}

Shape take_shape(Decoder& decoder) {
  constexpr Shape kShapes[] = {{16, 16, 16}, {32, 8, 16}, {8, 32, 16}, {16, 16, 8},  {8, 8, 4},
                               {8, 8, 16},   {8, 8, 32},  {8, 8, 128}, {16, 8, 4},   {16, 8, 8},
                               {16, 8, 16},  {16, 8, 32}, {16, 8, 64}, {16, 8, 128}, {16, 8, 256}};
  return kShapes[decoder.require_one_of({"m16n16k16", "m32n8k16", "m8n32k16", "m16n16k8", "m8n8k4", "m8n8k16",
                                         "m8n8k32", "m8n8k128", "m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32",
                                         "m16n8k64", "m16n8k128", "m16n8k256"})];
}

Element take_element(Decoder& decoder) {
  return static_cast<Element>(
      decoder.require_one_of({"f16", "bf16", "tf32", "f32", "f64", "s32", "s8", "u8", "s4", "u4", "b1"}));
}

const Layout& tiled_layout(Decoder& decoder, Matrix matrix, Shape shape, Element element) {
  const unsigned packed = elements_per_register(element);
  decoder.expect(matrix == Matrix::accumulator ? packed <= 2 : shape.k == 4 * packed || shape.k == 8 * packed);
  return interned({unsigned(matrix), unsigned(element), shape.m, shape.n, shape.k},
                  [&] { return make_tiled(matrix, shape, element); });
}

const Layout& quad_pair_layout(Matrix matrix, Element element, bool column_major) {
  return interned({unsigned(matrix), unsigned(element), column_major ? 1U : 0U}, [&] {
    const unsigned count = matrix == Matrix::accumulator ? 8 : 4;
    const unsigned packed = elements_per_register(element);
    Layout layout{element,        matrix == Matrix::b ? count : 32,   matrix == Matrix::b ? 32 : count, packed,
                  count / packed, std::vector<Lanes<Position>>(count)};
    for (unsigned i = 0; i < count; ++i) {
      for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        layout.held[i][lane] = quad_pair_position(matrix, element, column_major, lane, i);
      }
    }
    return layout;
  });
}

Fragment source_fragment(Decoder& decoder, std::size_t operand, const Layout& layout) {
  Fragment fragment{&layout, {}};
  for (const ptx::Operand& part : decoder.elements(operand)) {
    fragment.slots.push_back(decoder.source(part, register_type(layout)));
  }
  decoder.expect(fragment.slots.size() >= layout.registers);
  return fragment;
}

Fragment destination_fragment(Decoder& decoder, const Layout& layout) {
  Fragment fragment{&layout, {}};
  for (const ptx::Operand& part : decoder.elements(0)) {
    fragment.slots.push_back(decoder.destination(part, register_type(layout)));
  }
  decoder.expect(fragment.slots.size() >= layout.registers);
  return fragment;
}

void gather_warp(Decoder& decoder) {
  decoder.expect(decoder.take("sync"));
  decoder.take("aligned");
  emit_warp_barrier(decoder, decoder.constant(kAllLanes, Type::b32));
}

}  // namespace emu
