// What a program exercise's driver includes; docs/en/writing-exercises.md is the manual. A driver hands one case's
// arrays to the learner's code. It runs in their process, so it is never told what they should become.
#pragma once

#include <cstdlib>

#include "records.hpp"

namespace driver {

class Case;
// The one function that the driver defines.
void run_case(Case& test);

class Case {
 public:
  explicit Case(const char* file) : file_(records::load(file)) {
    records::Reader reader(file_.data(), file_.size());
    for (Entry entry{}; reader.read(entry.record); entries_.push_back(entry)) {
      entry.memory = std::malloc(entry.record.size + 1);
      std::memcpy(entry.memory, entry.record.bytes, entry.record.size);
    }
  }
  Case(const Case&) = delete;
  Case& operator=(const Case&) = delete;
  ~Case() {
    for (const Entry& entry : entries_) std::free(entry.memory);
  }

  // One of the judge's buffers, in ordinary host memory. What it holds when run_case returns is judged.
  template <class T>
  T* array(const char* name) {
    return static_cast<T*>(buffer(name, sizeof(T)).memory);
  }
  std::size_t bytes(const char* name) const { return buffer(name, 0).record.size; }

  // One of the case's sizes, or a scalar.
  template <class T>
  T value(const char* name) {
    for (const Entry& entry : entries_) {
      if (entry.record.is("size", name)) return static_cast<T>(entry.record.numbers[0]);
    }
    return *array<T>(name);
  }

  void save(const char* path) const {
    std::FILE* file = std::fopen(path, "wb");
    if (file == nullptr) return;
    for (const Entry& entry : entries_) {
      if (entry.record.is("buffer")) records::write(file, "result", "", {}, entry.memory, entry.record.size);
    }
    records::write(file, "done", "");
    std::fclose(file);
  }

 private:
  struct Entry {
    records::Record record;
    void* memory;
  };

  const Entry& buffer(const char* name, std::int64_t element_size) const {
    for (const Entry& entry : entries_) {
      const bool fits = element_size == 0 || element_size == entry.record.numbers[2];
      if (entry.record.is("buffer", name) && fits) return entry;
    }
    std::fprintf(stderr, "driver: the judge gives no \"%s\" of this type\n", name);
    std::exit(EXIT_FAILURE);
  }

  std::vector<char> file_;
  std::vector<Entry> entries_;
};

}  // namespace driver

// The arguments are pairs: a case's file, and the file for its results.
int main(int count, char** arguments) {
  for (int i = 1; i + 1 < count; i += 2) {
    driver::Case test(arguments[i]);
    driver::run_case(test);
    test.save(arguments[i + 1]);
    std::putchar(records::kEndOfCase);
    std::fflush(stdout);
  }
}
