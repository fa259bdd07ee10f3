#pragma once

#include "report/finding.hpp"
#include "terminal/styled_text.hpp"

namespace runner {

// The kind of a stop that blames the machine, and not the program.
inline constexpr const char* kMissingLibrary = "missing-library";

// A finding, or the emulator's reason to stop, in words and laid out like a compiler's error.
struct Fault {
  std::string kind;
  Place place;
  uint64_t count = 1;
  bool is_finding = false;
  std::string summary;
  std::string fix;
  std::string lesson;  // its ID, if the course has one on the subject
  Lines text;          // all of it

  std::string message() const;

  // These add to `text`. The headline comes first.
  void add_headline(const std::string& sentence, bool is_warning = false);
  void add_note(const Place& at, const std::string& sentence);
  void add_detail(const std::string& sentence);
  void add_fix(const std::string& sentence);
};
using Faults = std::vector<Fault>;

// The first `most` of them, each followed by an empty line, and how many more there are.
Lines show_faults(const Faults& faults, size_t most, int width);

// "main.cu:12"
std::string place_name(const Place& place);

}  // namespace runner
