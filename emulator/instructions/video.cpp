// The video instructions: integer arithmetic on chosen bytes or halves of a register, one at a time or several at once.
// Left out are the scalar forms for which NVIDIA's assembler does not compute what the PTX manual says.
#include <algorithm>
#include <cstdlib>

#include "emulator/instructions/lane_values.hpp"
#include "emulator/instructions/packed_fields.hpp"
#include "emulator/instructions/table.hpp"

namespace emu {
namespace {

enum class VideoOperation {
  add,
  subtract,
  difference,
  minimum,
  maximum,
  average,
  shift_left,
  shift_right,
  compare,
  multiply
};
constexpr std::string_view kOpcodes[] = {"vadd",  "vsub", "vabsdiff", "vmin", "vmax",
                                         "vavrg", "vshl", "vshr",     "vset", "vmad"};

// How the result is combined with the third source.
enum class Second { add, minimum, maximum, merge };

// The fields of a register that an operand names, the least significant first.
struct Selection {
  unsigned width = 32;
  unsigned count = 1;
  std::array<unsigned, 4> fields{};
  bool is_signed = false;
  bool negated = false;

  s64 read(u64 word, unsigned position = 0) const { return field_of(word, fields[position], width, is_signed); }
  u32 merged(u32 word, unsigned field, s64 value) const {
    const u32 mask = (~u32{0} >> (32 - width)) << (field * width);
    return (word & ~mask) | (static_cast<u32>(value) << (field * width) & mask);
  }
  s64 clamped(s64 value) const {
    const s64 least = is_signed ? -(s64{1} << (width - 1)) : 0;
    return std::clamp(value, least, least + (s64{1} << width) - 1);
  }
};

struct Video {
  VideoOperation operation = VideoOperation::add;
  Second second = Second::merge;
  Selection result, a, b;
  unsigned parts = 1;
  unsigned comparison = 0;
  unsigned scale = 0;  // vmad's shift to the right
  bool saturates = false, clamps_shift = false, plus_one = false, subtracts_c = false;
};

s64 evaluate(const Video& video, s64 a, s64 b) {
  const auto shift = [&] { return video.clamps_shift ? std::min<s64>(b, 32) : b & 31; };
  switch (video.operation) {
    case VideoOperation::add:
      return a + b;
    case VideoOperation::subtract:
      return a - b;
    case VideoOperation::difference:
      return std::abs(a - b);
    case VideoOperation::minimum:
      return std::min(a, b);
    case VideoOperation::maximum:
      return std::max(a, b);
    case VideoOperation::average:
      return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
    case VideoOperation::shift_left:
      // The intermediate result has 34 bits.
      return static_cast<s64>(static_cast<u64>(a) << shift() << 30) >> 30;
    case VideoOperation::shift_right:
      return a >> shift();
    default:
      return std::array{a == b, a != b, (a < b), a <= b, (a > b), a >= b}[video.comparison] ? 1 : 0;
  }
}

u32 scalar(const Video& video, u32 a, u32 b, u32 c) {
  s64 value = evaluate(video, video.a.read(a), video.b.read(b));
  if (video.saturates) value = video.result.clamped(value);
  if (video.second == Second::merge) return value;
  const s64 other = field_of(c, 0, 32, video.result.is_signed);
  if (video.second == Second::add) return value + other;
  const bool is_less = video.result.is_signed ? value < other : static_cast<u64>(value) < static_cast<u64>(other);
  return is_less == (video.second == Second::minimum) ? value : other;
}

u32 multiply_add(const Video& video, u32 a, u32 b, u32 c) {
  __extension__ using Wide = __int128;
  const bool negates = video.a.negated != video.b.negated;
  const Wide product = Wide{video.a.read(a)} * video.b.read(b);
  const s64 addend = static_cast<s32>(c);
  const Wide sum =
      ((negates ? -product : product) + (video.subtracts_c ? -addend : addend) + video.plus_one) >> video.scale;
  return static_cast<u32>(video.saturates ? std::clamp<Wide>(sum, INT32_MIN, INT32_MAX) : sum);
}

// Both sources choose their fields from all those of a and b.
u32 simd(const Video& video, u32 a, u32 b, u32 c) {
  const u64 both = u64{b} << 32 | a;
  for (unsigned i = 0; i < video.result.count; ++i) {
    const unsigned part = video.result.fields[i];
    s64 value = evaluate(video, video.a.read(both, part), video.b.read(both, part));
    if (video.saturates) value = video.result.clamped(value);
    c = video.second == Second::add ? static_cast<u32>(c + value) : video.result.merged(c, part, value);
  }
  return c;
}

const Instruction* run_video(Warp& warp, const Instruction* instruction) {
  const auto& video = instruction->detail_as<Video>();
  const auto compute = video.parts > 1 ? simd : video.operation == VideoOperation::multiply ? multiply_add : scalar;
  const auto values = [&](unsigned operand) { return warp.lanes<u32>(instruction->slots[operand]); };
  for (const unsigned lane : EachLane(warp.active())) {
    values(0)[lane] = compute(video, values(1)[lane], values(2)[lane], values(3)[lane]);
  }
  return instruction + 1;
}

Selection selection_of(Decoder& decoder, std::size_t operand, unsigned parts) {
  Selection selection{.width = 32 / parts, .count = parts, .negated = decoder.operand(operand).negated};
  const std::string_view name = decoder.operand(operand).name;
  if (decoder.operand(operand).kind != ptx::Operand::Kind::reg || name.empty()) {
    for (unsigned i = 0; i < parts; ++i) selection.fields[i] = operand == 2 && parts > 1 ? parts + i : i;
    return selection;
  }
  selection.width = name[0] == 'b' ? 8 : 16;
  selection.count = name.size() - 1;
  decoder.expect((name[0] == 'b' || name[0] == 'h') && selection.count >= 1 && selection.count <= parts);
  decoder.expect(parts == 1 || selection.width == 32 / parts);
  const unsigned available = (operand != 0 && parts > 1 ? 64 : 32) / selection.width;
  for (unsigned i = 0; i < selection.count; ++i) {
    selection.fields[i] = name[selection.count - i] - '0';
    decoder.expect(selection.fields[i] < available);
  }
  return selection;
}

// Only vmad may negate a register, and does so itself.
Slot video_source(Decoder& decoder, std::size_t index) {
  if (index >= decoder.operand_count()) return decoder.constant(0, Type::b32);
  ptx::Operand operand = decoder.operand(index);
  if (operand.negated && decoder.opcode() != "vmad") {
    decoder.expect(operand.kind == ptx::Operand::Kind::integer);
    operand.value = static_cast<s64>(0 - static_cast<u64>(operand.value));
  }
  operand.negated = false;
  return decoder.source(operand, Type::b32);
}

bool follows_manual(const Video& video) {
  if (video.parts > 1) return true;
  const bool all_signed = video.result.is_signed && video.a.is_signed && video.b.is_signed;
  const bool is_shift = video.operation == VideoOperation::shift_left || video.operation == VideoOperation::shift_right;
  const bool is_extreme = video.operation == VideoOperation::minimum || video.operation == VideoOperation::maximum;
  const bool ends_in_extreme = video.second == Second::minimum || video.second == Second::maximum;
  const bool scales_words = video.scale != 0 && (video.a.width == 32 || video.b.width == 32);
  return video.result.width == 32 && (!video.saturates || all_signed || is_shift || is_extreme) &&
         (!ends_in_extreme || is_extreme) && (!scales_words || all_signed);
}

void decode_video(Decoder& decoder) {
  Video video;
  std::string_view opcode = decoder.opcode();
  video.parts = opcode.ends_with('4') ? 4 : opcode.ends_with('2') ? 2 : 1;
  if (video.parts > 1) opcode.remove_suffix(1);
  video.operation = static_cast<VideoOperation>(std::find(std::begin(kOpcodes), std::end(kOpcodes), opcode) - kOpcodes);
  video.result = selection_of(decoder, 0, video.parts);
  video.a = selection_of(decoder, 1, video.parts);
  video.b = selection_of(decoder, 2, video.parts);
  const auto take_sign = [&] { return decoder.require_one_of({"u32", "s32"}) == 1; };
  if (video.operation == VideoOperation::compare) {
    video.comparison = decoder.require_one_of({"eq", "ne", "lt", "le", "gt", "ge"});
  } else {
    video.result.is_signed = take_sign();
  }
  video.a.is_signed = take_sign();
  video.b.is_signed = take_sign();
  video.saturates = decoder.take("sat");
  video.second = static_cast<Second>(decoder.take_one_of({"add", "min", "max"}).value_or(unsigned(Second::merge)));
  if (video.operation == VideoOperation::shift_left || video.operation == VideoOperation::shift_right) {
    video.clamps_shift = decoder.require_one_of({"wrap", "clamp"}) == 1;
    decoder.expect(!video.b.is_signed);
  }
  if (video.operation == VideoOperation::multiply) {
    video.plus_one = decoder.take("po");
    video.scale = decoder.take("shr7") ? 7 : decoder.take("shr15") ? 15 : 0;
    video.subtracts_c = decoder.operand(3).negated;
  }
  decoder.expect(follows_manual(video));
  const Slot a = video_source(decoder, 1), b = video_source(decoder, 2), c = video_source(decoder, 3);
  decoder.emit(run_video, {decoder.destination(0, Type::b32), a, b, c}).detail = decoder.keep(video);
}

}  // namespace

void add_video_instructions(InstructionTable& table) {
  table.add({"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vshl", "vshr", "vset", "vmad"}, decode_video);
  table.add({"vadd2", "vsub2", "vabsdiff2", "vmin2", "vmax2", "vavrg2", "vset2"}, decode_video);
  table.add({"vadd4", "vsub4", "vabsdiff4", "vmin4", "vmax4", "vavrg4", "vset4"}, decode_video);
}

}  // namespace emu
