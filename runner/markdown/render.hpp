#pragma once

#include <functional>

#include "terminal/styled_text.hpp"

namespace runner {

// What to show in brackets after a link to this address; empty for nothing.
using LinkHint = std::function<std::string(const std::string&)>;

// GitHub's Markdown for a terminal. Prose, tables and C++ fit in `width`; other code blocks keep their lines.
// With a `folded_note`, that note stands in for what each <details> holds.
Lines render_markdown(std::string_view markdown, int width, const LinkHint& link_hint,
                      const std::string& folded_note = "");

}  // namespace runner
