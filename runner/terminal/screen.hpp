#pragma once

#include <functional>

#include "terminal/keys.hpp"
#include "terminal/streams.hpp"
#include "terminal/styled_text.hpp"

namespace runner {

// The whole terminal, with keys that need no Enter. The user gets it back as it was when this is destroyed, on Ctrl-Z,
// and if the runner crashes. There can be only one.
class Screen {
 public:
  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  WindowSize size() const;
  // One line a row, none wider than the window. Only the rows that changed are sent.
  void draw(const Lines& rows);
  // The next `draw` sends everything.
  void forget_what_is_shown() { shown_.clear(); }

  // Waits at most this long. Throws Error on Ctrl-C, a request to end, or when the terminal has gone.
  // After Ctrl-Z it calls `before_suspending`, and returns when the user continues the runner.
  std::vector<Key> read_keys(int milliseconds, const std::function<void()>& before_suspending);

 private:
  KeyDecoder decoder_;
  std::vector<std::string> shown_;
};

}  // namespace runner
