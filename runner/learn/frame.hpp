#pragma once

#include "terminal/keys.hpp"
#include "terminal/streams.hpp"
#include "terminal/styled_text.hpp"

// What every view of `learn` looks like: a title, a body that scrolls, a status, and the keys.
namespace runner {

struct KeyLabel {
  std::string key;
  std::string meaning;
};

struct Frame {
  StyledText title;
  size_t done = 0;
  size_t total = 0;
  StyledText status;
  std::vector<KeyLabel> keys;
};

// Lines that are safe to draw: no control characters, and none wider than `width`.
Lines fit_to_width(const Lines& lines, int width);

// How far down a key moves, if it is one that moves.
std::optional<int> scroll_steps(const Key& key, int page, int all);

// Which part of a body is in sight.
class Viewport {
 public:
  // False if the key is not one that scrolls.
  bool scroll(const Key& key);
  // At the next `compose`, moves as little as shows the lines from `first` up to `end`, or else the start of them.
  void reveal(size_t first, size_t end) { wanted_ = {static_cast<int>(first), static_cast<int>(end)}; }
  int height() const { return height_; }

  // Exactly the window's rows. `body` has been through `fit_to_width`.
  Lines compose(const Frame& frame, const Lines& body, WindowSize window);

 private:
  int top_ = 0;
  int height_ = 1;
  int length_ = 0;
  std::optional<std::pair<int, int>> wanted_;
};

}  // namespace runner
