// The tensor cores' D = A * B + C, for wmma.mma and mma.
#include <algorithm>

#include "emulator/instructions/half_formats.hpp"
#include "emulator/instructions/lane_values.hpp"
#include "emulator/instructions/matrix_fragments.hpp"
#include "emulator/instructions/matrix_transfer.hpp"
#include "emulator/instructions/table.hpp"

namespace emu {
namespace {

struct Product {
  Fragment d, a, b, c;
  bool saturates = false;
  bool counts_differences = false;  // .xor.popc
};

// Row by row. A double holds every element, and every integer sum, exactly.
using Dense = std::array<double, std::size_t{16} * 256>;

template <class Word, class Convert>
void unpack_with(const Warp& warp, const Fragment& fragment, Dense& dense, const Convert& convert) {
  const Layout& layout = *fragment.layout;
  for (unsigned i = 0; i < layout.held.size(); ++i) {
    const Word* words = warp.lanes<Word>(fragment.slots[i / layout.per_register]);
    const unsigned field = i % layout.per_register;
    Lanes<double> values;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) values[lane] = convert(words[lane], field);
    const u16* places = layout.places[i].data();
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < kWarpSize; ++lane) dense[places[lane]] = values[lane];
  }
}

void unpack_fragment(const Warp& warp, const Fragment& fragment, Dense& dense) {
  const Element element = fragment.layout->element;
  if (element == Element::f64) {
    unpack_with<u64>(warp, fragment, dense, [](u64 word, unsigned) { return unpack<double>(word); });
  } else if (element == Element::f32 || element == Element::tf32) {
    const u32 kept = element == Element::tf32 ? 0xffffe000 : 0xffffffff;
    unpack_with<u32>(warp, fragment, dense, [=](u32 word, unsigned) { return unpack<float>(word & kept); });
  } else if (element == Element::f16) {
    unpack_with<u32>(warp, fragment, dense,
                     [](u32 word, unsigned i) { return widened(HalfFormat::f16, word >> 16 * i); });
  } else if (element == Element::bf16) {
    unpack_with<u32>(warp, fragment, dense,
                     [](u32 word, unsigned i) { return widened(HalfFormat::bf16, word >> 16 * i); });
  } else {
    const bool is_signed = element == Element::int32 || element == Element::int8 || element == Element::int4;
    const unsigned spare = 32 - bits_of(element);
    const u32 kept = is_signed ? ~u32{0} : ~u32{0} >> spare;
    unpack_with<u32>(warp, fragment, dense, [=](u32 word, unsigned i) {
      return static_cast<s32>(static_cast<s32>(word << (spare - i * (32 - spare))) >> spare & kept);
    });
  }
}

// Tensor cores cut a float sum short instead of rounding it.
u32 truncated_to_float(double sum) {
  const auto nearest = static_cast<float>(sum);
  const bool too_large = std::abs(nearest) > std::abs(sum) && std::abs(sum) < 0x1p128;
  return pack(canonical(nearest)) - (too_large ? 1 : 0);
}

void pack_result(Warp& warp, const Product& product, const Dense& dense) {
  const Layout& layout = *product.d.layout;
  const auto fill = [&](const auto& convert) {
    for (unsigned i = 0; i < layout.registers; ++i) {
      Lanes<decltype(convert(0.0))> words{};
      for (unsigned field = 0; field < layout.per_register; ++field) {
        const u16* places = layout.places[i * layout.per_register + field].data();
        Lanes<double> sums;
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < kWarpSize; ++lane) sums[lane] = dense[places[lane]];
        for (unsigned lane = 0; lane < kWarpSize; ++lane) words[lane] |= convert(sums[lane]) << 16 * field;
      }
      commit(warp, product.d.slots[i], words);
    }
  };
  if (layout.element == Element::f64) return fill([](double sum) { return pack(sum); });
  if (layout.element == Element::f32) return fill([](double sum) { return truncated_to_float(sum); });
  if (layout.element == Element::f16) return fill([](double sum) -> u32 { return narrowed(HalfFormat::f16, sum); });
  // Adding this leaves an integer in the low bits, which vectorises where a cast to s64 does not.
  constexpr double kToLowBits = 0x1.8p52;
  const double least = product.saturates ? INT32_MIN : -kToLowBits, most = product.saturates ? INT32_MAX : kToLowBits;
  fill([=](double sum) { return static_cast<u32>(pack(std::clamp(sum, least, most) + kToLowBits)); });
}

// Adds each term in turn to a row's sums, eight columns at a time.
template <class Step>
void accumulate(const Product& product, const Dense& a, const Dense& b, Dense& sums, const Step& step) {
  const unsigned depth = product.a.layout->columns;
  const unsigned columns = product.d.layout->columns;
  const unsigned b_columns = product.b.layout->columns;
  for (unsigned row = 0; row < product.d.layout->rows; ++row) {
    // Where there are four products at once, each eight rows have a B of their own.
    const unsigned b_first = b_columns != columns ? row / 8 * 8 : 0;
    for (unsigned first = 0; first < columns; first += 8) {
      auto eight = read_as<std::array<double, 8>>(&sums[row * columns + first]);
      for (unsigned k = 0; k < depth; ++k) {
        const double* terms = &b[k * b_columns + b_first + first];
        for (unsigned i = 0; i < 8; ++i) eight[i] = step(a[row * depth + k], terms[i], eight[i]);
      }
      write_as(&sums[row * columns + first], eight);
    }
  }
}

// The same for plain products, four rows at a time, so that eight sums are under way at once.
void accumulate_products(const Product& product, const Dense& a, const Dense& b, Dense& sums) {
  using Four [[gnu::vector_size(32), gnu::aligned(8)]] = double;
  const unsigned depth = product.a.layout->columns;
  const unsigned columns = product.d.layout->columns;
  const unsigned b_columns = product.b.layout->columns;
  for (unsigned row = 0; row < product.d.layout->rows; row += 4) {
    const unsigned b_first = b_columns != columns ? row / 8 * 8 : 0;
    for (unsigned first = 0; first < columns; first += 8) {
      const auto sums_at = [&](unsigned i) {
        return reinterpret_cast<Four*>(&sums[(row + i / 2) * columns + first + i % 2 * 4]);
      };
      Four tile[8];
      for (unsigned i = 0; i < 8; ++i) tile[i] = *sums_at(i);
      for (unsigned k = 0; k < depth; ++k) {
        const auto* terms = reinterpret_cast<const Four*>(&b[k * b_columns + b_first + first]);
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; ++i) tile[i] += a[std::size_t{row + i / 2} * depth + k] * terms[i % 2];
      }
      for (unsigned i = 0; i < 8; ++i) *sums_at(i) = tile[i];
    }
  }
}

const Instruction* multiply(Warp& warp, const Instruction* instruction) {
  const auto& product = instruction->detail_as<Product>();
  alignas(64) Dense a, b, sums;
  unpack_fragment(warp, product.a, a);
  unpack_fragment(warp, product.b, b);
  unpack_fragment(warp, product.c, sums);
  if (product.counts_differences) {
    accumulate(product, a, b, sums, [](double x, double y, double sum) { return sum + std::abs(x - y); });
  } else if (product.a.layout->element == Element::f64) {
    accumulate(product, a, b, sums, [](double x, double y, double sum) { return std::fma(x, y, sum); });
  } else {
    accumulate_products(product, a, b, sums);
  }
  pack_result(warp, product, sums);
  return instruction + 1;
}

const Instruction* multiply_rounded(Warp& warp, const Instruction* instruction) {
  const HostRounding rounding(static_cast<Rounding>(instruction->mode));
  // Through a pointer, so that the compiler cannot move arithmetic across the change of rounding.
  const volatile Handler handler = multiply;
  return handler(warp, instruction);
}

void decode_product(Decoder& decoder) {
  const Shape shape = take_shape(decoder);
  const bool a_by_columns = decoder.require_one_of({"row", "col"}) == 1;
  const bool b_by_columns = decoder.require_one_of({"row", "col"}) == 1;
  const Element d = take_element(decoder);
  // wmma on halves names only the accumulators' types.
  const bool implies_halves =
      decoder.opcode() == "wmma" && shape.k == 16 && d != Element::int32 && !decoder.has("bf16");
  const Element a = implies_halves ? Element::f16 : take_element(decoder);
  const Element b = implies_halves ? Element::f16 : take_element(decoder);
  const Element c = take_element(decoder);
  const bool is_integer = a >= Element::int8;
  const auto accumulates = [&](Element sum) {
    if (is_integer || a == Element::f64) return sum == (is_integer ? Element::int32 : Element::f64);
    return sum == Element::f32 || sum == Element::f16;
  };
  decoder.expect(a != Element::int32 && (a == b || (is_integer && bits_of(a) == bits_of(b))) && accumulates(c) &&
                 accumulates(d));
  const auto layout = [&](Matrix matrix, Element element, bool by_columns) -> const Layout& {
    if (shape.m == 8 && shape.k == 4 && a == Element::f16) return quad_pair_layout(matrix, element, by_columns);
    return tiled_layout(decoder, matrix, shape, element);
  };
  gather_warp(decoder);
  Product product{destination_fragment(decoder, layout(Matrix::accumulator, d, false)),
                  source_fragment(decoder, 1, layout(Matrix::a, a, a_by_columns)),
                  source_fragment(decoder, 2, layout(Matrix::b, b, b_by_columns)),
                  source_fragment(decoder, 3, layout(Matrix::accumulator, c, false))};
  product.saturates = is_integer && decoder.take("satfinite");
  if (a == Element::bit) {
    product.counts_differences = decoder.require_one_of({"and", "xor"}) == 1;
    decoder.expect(decoder.take("popc"));
  }
  const u32 rounding = a == Element::f64 ? decoder.take_one_of({"rn", "rz", "rm", "rp"}).value_or(0) : 0;
  Instruction& instruction = decoder.emit(rounding == 0 ? for_this_cpu<multiply>() : multiply_rounded);
  instruction.mode = rounding;
  instruction.detail = decoder.keep(std::move(product));
}

void decode_wmma(Decoder& decoder) { decoder.take("mma") ? decode_product(decoder) : decode_wmma_transfer(decoder); }

}  // namespace

void add_matrix_instructions(InstructionTable& table) {
  table.add({"wmma"}, decode_wmma);
  table.add({"mma"}, decode_product);
  table.add({"ldmatrix"}, decode_load_matrix);
  table.add({"movmatrix"}, decode_move_matrix);
}

}  // namespace emu
