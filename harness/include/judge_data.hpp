// The values that a judge handles: buffers, their fields, and launch shapes. Judges include judge.hpp.
#pragma once

#include <type_traits>

#include "records.hpp"
#include "small_floats.hpp"

namespace judge {

using std::size_t;

namespace detail {

using Number = std::int64_t;

inline void say(const char* tag, const char* name, std::initializer_list<Number> numbers = {}, const void* bytes = "",
                size_t size = 0) {
  records::write(stdout, tag, name, numbers, bytes, size);
}

template <class T>
constexpr Number number(T value) {
  return static_cast<Number>(value);
}

template <class T>
constexpr records::Kind kind_of() {
  if (std::is_same_v<T, Half>) return records::kHalf;
  if (std::is_same_v<T, Bfloat16>) return records::kBfloat16;
  if (std::is_floating_point_v<T>) return records::kFloat;
  if (std::is_integral_v<T>) return std::is_signed_v<T> ? records::kSigned : records::kUnsigned;
  return records::kOpaque;
}

}  // namespace detail

// Like dim3.
struct Dim {
  template <class X, class Y = int, class Z = int>
  Dim(X width, Y height = 1, Z depth = 1)
      : x(detail::number(width)), y(detail::number(height)), z(detail::number(depth)) {}

  std::int64_t x, y, z;
};

// The quotient, rounded up.
constexpr size_t blocks_for(size_t count, size_t per_block) { return (count + per_block - 1) / per_block; }

// One number in each element of a buffer.
template <class T>
struct Field {
  int buffer;
  const char* name;
  size_t offset, rows, columns;
};

// An array that the answer is given. It holds the values from before the answer ran.
template <class T>
class Buffer {
 public:
  Buffer(int index, std::vector<T> values)
      : index_(index), values_(static_cast<std::vector<T>&&>(values)), columns_(size()), pitch_(size()) {}

  int index() const { return index_; }
  size_t size() const { return values_.size(); }
  const std::vector<T>& values() const { return values_; }
  const T& operator[](size_t i) const { return values_[i]; }
  const T& operator()(size_t row, size_t column) const { return values_[row * pitch_ + column]; }

  // Stands for the device address of an element: as an argument, in a struct, or in a buffer that `holds_pointers`.
  T* address(size_t element = 0) const {
    return reinterpret_cast<T*>(records::stand_in(records::kAddressMark, index_, element * sizeof(T)));
  }

  // Makes it two-dimensional. `pitch` counts elements.
  Buffer shape(size_t rows, size_t columns, size_t pitch = 0) const {
    Buffer shaped = *this;
    shaped.rows_ = rows;
    shaped.columns_ = columns;
    shaped.pitch_ = pitch != 0 ? pitch : columns;
    detail::say("shape", "", {index_, detail::number(rows), detail::number(columns), detail::number(shaped.pitch_)});
    return shaped;
  }
  // It is the answer's own __constant__ or __device__ variable of this name.
  Buffer in_variable() const { return marked("variable"); }
  Buffer holds_pointers() const { return marked("pointers"); }
  // Of a program's output: host code may produce it.
  Buffer from_host() const { return marked("from-host"); }

  Field<T> whole() const { return {index_, "", 0, rows_, columns_}; }
  template <class Member, class Struct>
  Field<Member> field(const char* name, Member Struct::*member) const {
    const T sample{};
    const auto offset = reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
    return {index_, name, static_cast<size_t>(offset), rows_, columns_};
  }

 private:
  Buffer marked(const char* mark) const {
    detail::say(mark, "", {index_});
    return *this;
  }

  int index_;
  std::vector<T> values_;
  size_t rows_ = 1, columns_, pitch_;
};

enum class Edge : std::uint8_t { kWrap, kClamp, kMirror, kBorder };  // as cudaTextureAddressMode

struct Sampling {
  Edge edge = Edge::kClamp;
  bool linear_filter = false;
  bool normalized_coordinates = false;
  bool read_as_normalized_float = false;
  int channels = 1;  // consecutive elements that make a texel: 1, 2 or 4
};

}  // namespace judge
