#pragma once

#include <vector>

#include "emulator/decode/decoder.hpp"

// How the tensor cores' matrices are spread over a warp's registers.
namespace emu {

enum class Element : u8 { f16, bf16, tf32, f32, f64, int32, int8, uint8, int4, uint4, bit };
enum class Matrix : u8 { a, b, accumulator };

unsigned bits_of(Element element);

// A is m by k, B is k by n, and the accumulator is m by n.
struct Shape {
  unsigned m = 0, n = 0, k = 0;
};

struct Position {
  u16 row, column;
};

struct Layout {
  Element element;
  unsigned rows, columns;
  unsigned per_register;              // elements
  unsigned registers;                 // those with elements of their own; wmma repeats them to fill eight
  std::vector<Lanes<Position>> held;  // by each lane, for each element of those registers in turn
  std::vector<Lanes<u16>> places{};   // the same, as row * columns + column
};

struct Fragment {
  const Layout* layout = nullptr;
  std::vector<Slot> slots;
};

Shape take_shape(Decoder& decoder);
// The first element type that is left.
Element take_element(Decoder& decoder);

// These reject a shape that the element type does not have. The layouts live for ever.
const Layout& tiled_layout(Decoder& decoder, Matrix matrix, Shape shape, Element element);
// For mma.m8n8k4 on halves, which is four products at once: their As and accumulators are stacked, their Bs side by
// side.
const Layout& quad_pair_layout(Matrix matrix, Element element, bool column_major);

Fragment source_fragment(Decoder& decoder, std::size_t operand, const Layout& layout);
Fragment destination_fragment(Decoder& decoder, const Layout& layout);

// Waits for the whole warp, as .sync.aligned does.
void gather_warp(Decoder& decoder);

}  // namespace emu
