#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace runner {

struct Key {
  enum Kind : uint8_t { kLetter, kForeign, kEnter, kEscape, kUp, kDown, kPageUp, kPageDown, kHome, kEnd, kRedraw };
  Kind kind;
  char letter = 0;  // for kLetter: printable ASCII, whether it was typed full-width or as a capital
};

// Turns a terminal's bytes into keys. Pasted text and sequences that mean nothing here are dropped whole, so that no
// part of one is taken for a command.
class KeyDecoder {
 public:
  // A sequence that is cut short waits for the next call. No bytes at all means that none is coming.
  std::vector<Key> feed(const std::string& bytes);

 private:
  std::string pending_;
  bool pasting_ = false;
};

}  // namespace runner
