// What an exercise's judge.cpp includes; docs/en/writing-exercises.md is the manual. A judge describes its cases to
// the runner, and never meets the learner's code. It is run several times, so it must depend on nothing but its seed.
#pragma once

#include "judge_data.hpp"

namespace judge {

class Judge;
// The one function that judge.cpp defines.
void make_cases(Judge& judge);

struct Kernel {
  int index;
};

// Call it with the kernel's arguments. Numbers take the width of their parameters.
class Launch {
 public:
  template <class... Arguments>
  void operator()(const Arguments&... arguments) const {
    (pass(arguments), ...);
  }

 private:
  template <class T>
  static void pass(const Buffer<T>& buffer) {
    pass(buffer.address());
  }
  template <class T>
  static void pass(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      const double wide = value;
      detail::say("argument", "", {records::kFloat}, &wide, sizeof wide);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      const detail::Number wide = detail::number(value);
      detail::say("argument", "", {records::kSigned}, &wide, sizeof wide);
    } else {
      static_assert(std::is_trivially_copyable_v<T>, "An argument travels as plain bytes.");
      detail::say("argument", "", {records::kOpaque}, &value, sizeof(T));
    }
  }
};

// Without `within`, values must be equal. What a buffer's expectations leave out must stay as it was.
struct Expectation {
  Expectation within(double absolute, double relative = 0) const {
    const double both[] = {absolute, relative};
    detail::say("tolerance", "", {}, both, sizeof both);
    return *this;
  }
  Expectation within(const std::vector<double>& each) const {
    detail::say("tolerances", "", {}, each.data(), each.size() * sizeof(double));
    return *this;
  }
  Expectation any_order() const {
    detail::say("any-order", "");
    return *this;
  }
  // Replaces the usual cause that the pattern of the wrong elements suggests.
  Expectation explain(const char* english, const char* chinese) const {
    detail::say("cause", "en", {}, english, std::strlen(english));
    detail::say("cause", "zh", {}, chinese, std::strlen(chinese));
    return *this;
  }
  Expectation ignore_rest() const {
    detail::say("ignore-rest", "");
    return *this;
  }
};

struct Bound {
  const char* count;
  bool is_budget;

  template <class T>
  void at_most(T most) const {
    detail::say("bound", count, {is_budget, false, detail::number(most)});
  }
  template <class T>
  void at_least(T least) const {
    detail::say("bound", count, {is_budget, true, detail::number(least)});
  }
};

// The buffers after the answer ran. They may hold anything.
class Results {
 public:
  explicit Results(const std::vector<char>& request) : request_(request) {}

  template <class T>
  std::vector<T> operator[](const Buffer<T>& buffer) const {
    std::vector<T> values(buffer.size());
    records::Reader reader(request_.data(), request_.size());
    for (records::Record record; reader.read(record);) {
      if (!record.is("result") || record.numbers[0] != buffer.index() || record.size == 0) continue;
      std::memcpy(static_cast<void*>(values.data()), record.bytes, record.size);
    }
    return values;
  }

 private:
  const std::vector<char>& request_;
};

class Case {
 public:
  // From `low` to `high`; an integer may be `high` itself.
  template <class T>
  T random(T low, T high) {
    if constexpr (std::is_integral_v<T>) {
      const std::uint64_t choices = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
      return static_cast<T>(static_cast<std::uint64_t>(low) + (choices != 0 ? next() % choices : next()));
    } else {
      const double from = low, to = high;
      return static_cast<T>(from + (to - from) * static_cast<double>(next() >> 11) * 0x1p-53);
    }
  }
  template <class T>
  std::vector<T> randoms(size_t count, T low, T high) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = random(low, high);
    return values;
  }

  // The answer must not change it.
  template <class T>
  Buffer<T> input(const char* name, const std::vector<T>& values) {
    return add(name, records::kInput, values);
  }
  // For a program's driver.
  template <class T>
  T scalar(const char* name, T value) {
    return input(name, std::vector<T>(1, value))[0];
  }
  template <class T>
  Buffer<T> inout(const char* name, const std::vector<T>& values) {
    return add(name, records::kInOut, values);
  }
  // It starts full of poison.
  template <class T>
  Buffer<T> output(const char* name, size_t count) {
    return add(name, records::kOutput, std::vector<T>(count));
  }
  // It starts uninitialised, and may end as anything.
  template <class T>
  Buffer<T> scratch(const char* name, size_t count) {
    return add(name, records::kScratch, std::vector<T>(count));
  }

  // Stands for a cudaTextureObject_t over a copy of the buffer: for tex2D if it has a shape, else for tex1Dfetch.
  template <class T>
  std::uint64_t texture(const Buffer<T>& buffer, Sampling how = {}) {
    detail::say("texture", "",
                {buffer.index(), how.channels, detail::number(how.edge), how.linear_filter, how.normalized_coordinates,
                 how.read_as_normalized_float});
    return records::stand_in(records::kTextureMark, textures_++);
  }

  [[nodiscard]] Launch launch(Kernel kernel, Dim grid, Dim block, size_t shared_bytes = 0) {
    return start(kernel, grid, block, shared_bytes, false);
  }
  [[nodiscard]] Launch launch_cooperative(Kernel kernel, Dim grid, Dim block, size_t shared_bytes = 0) {
    return start(kernel, grid, block, shared_bytes, true);
  }

  // `reference` is a function of the index, a function of row and column, or a vector of the first values.
  template <class T, class Reference>
  Expectation expect(const Buffer<T>& buffer, const Reference& reference) {
    return expect(buffer.whole(), reference);
  }
  template <class T, class Reference>
  Expectation expect(const Field<T>& field, const Reference& reference) {
    static_assert(detail::kind_of<T>() != records::kOpaque, "Expect each field: buffer.field(\"x\", &Point::x).");
    using Wide = std::conditional_t<std::is_integral_v<T>, detail::Number, double>;
    std::vector<Wide> values(field.rows * field.columns);
    if constexpr (std::is_invocable_v<Reference, size_t, size_t>) {
      for (size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<Wide>(reference(i / field.columns, i % field.columns));
      }
    } else if constexpr (std::is_invocable_v<Reference, size_t>) {
      for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Wide>(reference(i));
    } else {
      values = std::vector<Wide>(reference.size());
      for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Wide>(reference[i]);
    }
    detail::say("expect", field.name, {field.buffer, detail::number(field.offset), detail::kind_of<T>(), sizeof(T)},
                values.data(), values.size() * sizeof(Wide));
    return {};
  }

  // Each call adds a line, made as by printf. Together they are all that the answer may print, in any order.
  template <class... Values>
  void expect_line(const char* format, Values... values) {
    char line[256];
    if constexpr (sizeof...(values) == 0) {
      std::snprintf(line, sizeof line, "%s", format);
    } else {
      std::snprintf(line, sizeof line, format, values...);
    }
    detail::say("line", "", {}, line, std::strlen(line));
  }
  void lines_in_order() { detail::say("in-order", ""); }
  // Of a program: host code may print them.
  void lines_from_host() { detail::say("host-lines", ""); }

  // Any other condition. `holds` takes Results; the sentences say what is wrong when it returns false.
  template <class Condition>
  void verify(const char* name, const char* english, const char* chinese, const Condition& holds) {
    detail::say("verify", name, {results_ != nullptr && holds(Results(*results_))}, english, std::strlen(english));
    detail::say("chinese", "", {}, chinese, std::strlen(chinese));
  }

  // A budget decides efficiency; a requirement is part of being correct.
  [[nodiscard]] Bound budget(const char* count) { return {count, true}; }
  [[nodiscard]] Bound require(const char* count) { return {count, false}; }
  // A kind of finding that this case provokes on purpose.
  void allow(const char* kind) { detail::say("allow", kind); }

 private:
  friend class Judge;

  // SplitMix64.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  template <class T>
  Buffer<T> add(const char* name, records::Role role, const std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>, "Elements travel as plain bytes.");
    detail::say("buffer", name, {role, detail::kind_of<T>(), sizeof(T)}, values.data(), values.size() * sizeof(T));
    return {buffers_++, values};
  }

  static Launch start(Kernel kernel, Dim grid, Dim block, size_t shared, bool cooperative) {
    detail::say("launch", "",
                {kernel.index, grid.x, grid.y, grid.z, block.x, block.y, block.z, detail::number(shared), cooperative});
    return {};
  }

  std::uint64_t state_ = 0;
  int buffers_ = 0, textures_ = 0;
  const std::vector<char>* results_ = nullptr;
};

class Judge {
 public:
  struct Size {
    template <class T>
    Size(const char* size_name, T size) : name(size_name), value(detail::number(size)) {}

    const char* name;
    std::int64_t value;
  };

  explicit Judge(const char* request_file) : request_(records::load(request_file)) {
    case_.state_ = static_cast<std::uint64_t>(asked("seed", 0, 0));
  }

  // "name(parameters)", as the starter declares it. The name may have template arguments.
  Kernel kernel(const char* signature) {
    detail::say("kernel", "", {}, signature, std::strlen(signature));
    return {kernels_++};
  }

  // The value of a constant expression in the answer's file, which must lie from `least` to `most`.
  size_t constant(const char* expression, size_t least, size_t most, size_t multiple_of = 1) {
    detail::say("constant", "", {detail::number(least), detail::number(most), detail::number(multiple_of)}, expression,
                std::strlen(expression));
    return static_cast<size_t>(asked("constant", constants_++, detail::number(least)));
  }

  // For each case.
  void limit_instructions(std::int64_t count) { detail::say("instructions", "", {count}); }
  void limit_cpu_seconds(std::int64_t seconds) { detail::say("cpu-seconds", "", {seconds}); }

  // Add the smallest first. The sizes name the case, and a driver can ask for them. It lasts until the next is added.
  Case& add_case(std::initializer_list<Size> sizes) {
    detail::say("case", "");
    for (const Size& size : sizes) detail::say("size", size.name, {size.value});
    case_.buffers_ = case_.textures_ = 0;
    case_.results_ = asked("verify", 0, -1) == cases_++ ? &request_ : nullptr;
    return case_;
  }

 private:
  std::int64_t asked(const char* tag, int index, std::int64_t otherwise) const {
    records::Reader reader(request_.data(), request_.size());
    for (records::Record record; reader.read(record);) {
      if (record.is(tag) && index-- == 0) return record.numbers[0];
    }
    return otherwise;
  }

  std::vector<char> request_;
  Case case_;
  int kernels_ = 0, constants_ = 0, cases_ = 0;
};

}  // namespace judge

int main(int count, char** arguments) {
  if (count != 2) return 2;
  judge::Judge judge(arguments[1]);
  judge::make_cases(judge);
  judge::detail::say("done", "");
}
