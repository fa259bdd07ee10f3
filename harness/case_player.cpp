#include "case_player.hpp"

#include <algorithm>

namespace harness {
namespace {

using records::Record;
constexpr std::size_t kTexturePitch = 512;

struct Buffer {
  Record record{};
  std::string variable;
  bool holds_pointers = false;
  bool left_unwritten = false;
  Address memory = 0;
  std::string uploaded;
};

class CasePlayer {
 public:
  CasePlayer(Device& device, std::FILE* results) : device_(device), results_(results) {}

  void play(const std::vector<char>& file) {
    records::Reader reader(file.data(), file.size());
    for (Record record{}; reader.read(record);) take(record);
    place_buffers();
    for (const Record& texture : textures_) make_texture(texture);
    for (Buffer& buffer : buffers_) fill(buffer);
    for (Launch& launch : launches_) start(launch);
    device_.synchronize();
    for (const Buffer& buffer : buffers_) report(buffer);
    for (const Address memory : allocated_) device_.release(memory);
  }

 private:
  void take(const Record& record) {
    const std::string bytes(record.bytes, record.size);
    const auto number = [&record](int index) { return static_cast<unsigned>(record.numbers[index]); };
    if (record.is("buffer")) buffers_.emplace_back().record = record;
    if (record.is("variable")) buffers_.back().variable = bytes;
    if (record.is("pointers")) buffers_.back().holds_pointers = true;
    if (record.is("unwritten")) buffers_.back().left_unwritten = true;
    if (record.is("texture")) textures_.push_back(record);
    if (record.is("launch")) {
      launches_.push_back(
          {bytes, {number(0), number(1), number(2)}, {number(3), number(4), number(5)}, number(6), number(7) != 0, {}});
    }
    if (record.is("argument")) launches_.back().arguments.push_back(bytes);
  }

  Address allocate(std::size_t bytes) { return allocated_.emplace_back(device_.allocate(std::max<size_t>(bytes, 1))); }

  // The addresses are written at once, so that findings can name the buffers even if the emulator stops the process.
  void place_buffers() {
    for (Buffer& buffer : buffers_) {
      buffer.memory = buffer.variable.empty() ? allocate(buffer.record.size) : device_.variable(buffer.variable);
      records::write(results_, "address", buffer.record.name, {static_cast<std::int64_t>(buffer.memory)});
    }
    std::fflush(results_);
  }

  void make_texture(const Record& record) {
    const auto& [index, channels, edge, filter, normalized, as_float, rows, row_bytes, pitch, unused] = record.numbers;
    const Record& source = buffers_.at(index).record;
    Texture texture;
    texture.kind = static_cast<records::Kind>(source.numbers[1]);
    texture.channel_bytes = static_cast<int>(source.numbers[2]);
    texture.channels = static_cast<int>(channels);
    texture.rows = rows;
    texture.row_bytes = row_bytes;
    texture.pitch = (row_bytes + kTexturePitch - 1) / kTexturePitch * kTexturePitch;
    texture.address_mode = static_cast<int>(edge);
    texture.linear_filter = filter != 0;
    texture.normalized_coordinates = normalized != 0;
    texture.read_as_normalized_float = as_float != 0;
    std::string texels(std::max<std::size_t>(rows, 1) * texture.pitch, '\0');
    for (std::size_t row = 0; row * texture.pitch < texels.size(); ++row) {
      std::copy_n(source.bytes + row * pitch, row_bytes, &texels[row * texture.pitch]);
    }
    // An allocation is only sure to be aligned to half of what a texture needs.
    const Address memory = allocate(texels.size() + kTexturePitch);
    texture.memory = (memory + kTexturePitch - 1) / kTexturePitch * kTexturePitch;
    device_.upload(texture.memory, texels.data(), texels.size());
    texture_handles_.push_back(device_.make_texture(texture));
  }

  void replace_stand_ins(std::string& bytes) const {
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
      Address word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      const std::uint64_t mark = word >> 32, index = word >> 24 & 0xff, offset = word % records::kLargestBuffer;
      if (mark == records::kAddressMark) word = buffers_.at(index).memory + offset;
      if (mark == records::kTextureMark) word = texture_handles_.at(index);
      std::memcpy(&bytes[at], &word, sizeof word);
    }
  }

  void fill(Buffer& buffer) {
    if (buffer.left_unwritten) return;
    buffer.uploaded.assign(buffer.record.bytes, buffer.record.size);
    if (buffer.holds_pointers) replace_stand_ins(buffer.uploaded);
    device_.upload(buffer.memory, buffer.uploaded.data(), buffer.uploaded.size());
  }

  void start(Launch& launch) {
    std::vector<void*> arguments;
    for (std::string& argument : launch.arguments) {
      replace_stand_ins(argument);
      arguments.push_back(argument.data());
    }
    device_.launch(launch, arguments.data());
  }

  void report(const Buffer& buffer) {
    const std::string original(buffer.record.bytes, buffer.record.size);
    std::string bytes = original;
    if (buffer.record.numbers[0] != records::kScratch) device_.download(bytes.data(), buffer.memory, bytes.size());
    // A pointer that is as it was turns back into its stand-in.
    for (std::size_t at = 0; buffer.holds_pointers && at < bytes.size(); at += sizeof(Address)) {
      if (bytes.compare(at, sizeof(Address), buffer.uploaded, at, sizeof(Address)) != 0) continue;
      bytes.replace(at, sizeof(Address), original, at, sizeof(Address));
    }
    records::write(results_, "result", "", {}, bytes.data(), bytes.size());
  }

  Device& device_;
  std::FILE* results_;
  std::vector<Buffer> buffers_;
  std::vector<Record> textures_;
  std::vector<Launch> launches_;
  std::vector<std::uint64_t> texture_handles_;
  std::vector<Address> allocated_;
};

}  // namespace

bool play_case(Device& device, const char* case_file, const char* result_file) {
  std::FILE* results = std::fopen(result_file, "wb");
  if (results == nullptr) throw std::runtime_error(result_file);
  bool succeeded = true;
  try {
    CasePlayer(device, results).play(records::load(case_file));
    records::write(results, "done", "");
  } catch (const DeviceError& error) {
    records::write(results, "error", error.what());
    succeeded = false;
  }
  std::fclose(results);
  return succeeded;
}

}  // namespace harness
