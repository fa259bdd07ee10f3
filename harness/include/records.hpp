// What the runner, a judge, the harness and a driver say to each other: a list of records, each a header and its bytes.
// All four come from one build of the runner, and nothing is stored, so the format has no version.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <vector>

namespace records {

// What a buffer's elements, or a kernel's argument, are.
enum Kind : std::uint8_t { kSigned, kUnsigned, kFloat, kHalf, kBfloat16, kOpaque };
enum Role : std::uint8_t { kInput, kOutput, kInOut, kScratch };

// Follows what each case printed, when one process runs several.
constexpr char kEndOfCase = '\x1e';

// A judge cannot know device addresses. It uses these instead, and the harness puts in the real ones.
constexpr std::uint64_t kAddressMark = 0x7e57add5, kTextureMark = 0x7e577e87;
constexpr std::uint64_t kLargestBuffer = 1 << 24;
constexpr std::uint64_t stand_in(std::uint64_t mark, std::uint64_t index, std::uint64_t offset = 0) {
  return mark << 32 | index << 24 | offset;
}

struct Header {
  char tag[16];
  char name[64];
  std::int64_t numbers[10];
  std::uint64_t size;
};

inline Header header(const char* tag, const char* name, std::initializer_list<std::int64_t> numbers, std::size_t size) {
  Header made{};
  std::snprintf(made.tag, sizeof made.tag, "%s", tag);
  std::snprintf(made.name, sizeof made.name, "%s", name);
  std::int64_t* next = made.numbers;
  for (const std::int64_t number : numbers) *next++ = number;
  made.size = size;
  return made;
}

inline void write(std::FILE* file, const char* tag, const char* name, std::initializer_list<std::int64_t> numbers = {},
                  const void* bytes = "", std::size_t size = 0) {
  const Header made = header(tag, name, numbers, size);
  std::fwrite(&made, sizeof made, 1, file);
  if (size != 0) std::fwrite(bytes, 1, size, file);
}

struct Record : Header {
  const char* bytes;  // points into what is being read

  bool is(const char* wanted) const { return std::strcmp(tag, wanted) == 0; }
  bool is(const char* wanted, const char* wanted_name) const {
    return is(wanted) && std::strcmp(name, wanted_name) == 0;
  }
};

// Safe on any bytes: it stops at the first record that is not whole.
class Reader {
 public:
  Reader(const char* bytes, std::size_t size) : next_(bytes), left_(size) {}

  bool read(Record& record) {
    if (left_ < sizeof(Header)) return false;
    Header& head = record;
    std::memcpy(&head, next_, sizeof head);
    if (head.size > left_ - sizeof head) return false;
    head.tag[sizeof head.tag - 1] = head.name[sizeof head.name - 1] = '\0';
    record.bytes = next_ + sizeof head;
    next_ += sizeof head + head.size;
    left_ -= sizeof head + head.size;
    return true;
  }

 private:
  const char* next_;
  std::size_t left_;
};

// Empty if the file cannot be read.
inline std::vector<char> load(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) return {};
  std::fseek(file, 0, SEEK_END);
  std::vector<char> bytes(static_cast<std::size_t>(std::ftell(file)));
  std::fseek(file, 0, SEEK_SET);
  const bool whole = std::fread(bytes.data(), 1, bytes.size(), file) == bytes.size();
  std::fclose(file);
  if (!whole) bytes.clear();
  return bytes;
}

}  // namespace records
