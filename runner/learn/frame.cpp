#include "learn/frame.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "text/messages.hpp"
#include "text/unicode.hpp"

namespace runner {
namespace {

constexpr int kBarWidth = 16;
constexpr int kFewestBodyRows = 3;

bool is_control(char32_t code) { return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0xFFFD; }

StyledText clipped(const StyledText& line, int width) {
  if (display_width(line) <= width) return line;
  StyledText result;
  int used = 1;
  for (const Span& span : line) {
    for (const Character& character : decode(span.text)) {
      used += character.width;
      if (used <= width) add(result, character.bytes, span.style);
    }
  }
  add(result, "…", Style::kDim);
  return result;
}

// The bar goes first when there is no room, then the end of the title.
StyledText title_row(const Frame& frame, int width) {
  const std::string count = " " + std::to_string(frame.done) + "/" + std::to_string(frame.total);
  StyledText right;
  if (display_width(frame.title) + 2 + kBarWidth + display_width(count) <= width && frame.total > 0) {
    const int filled = std::max<int>(frame.done > 0 ? 1 : 0, static_cast<int>(frame.done * kBarWidth / frame.total));
    right = {{repeat("█", filled), Style::kGood}, {repeat("░", kBarWidth - filled), Style::kDim}};
  }
  add(right, count, Style::kBold);
  StyledText row = clipped(frame.title, std::max(4, width - display_width(right)));
  add(row, repeat(" ", std::max(0, width - display_width(row) - display_width(right))));
  add(row, right);
  return row;
}

Lines key_rows(const std::vector<KeyLabel>& keys, int width) {
  Lines rows(1);
  for (const KeyLabel& label : keys) {
    const StyledText item = {{label.key, Style::kHeading}, {" " + label.meaning}};
    if (!rows.back().empty() && display_width(rows.back()) + 2 + display_width(item) > width) rows.emplace_back();
    if (!rows.back().empty()) add(rows.back(), "  ");
    add(rows.back(), item);
  }
  return rows;
}

Lines footer_rows(const Frame& frame, int width, int room) {
  Lines rows = frame.status.empty() ? Lines() : fit_to_width({frame.status}, width);
  Lines keys = key_rows(frame.keys, width);
  if (static_cast<int>(rows.size() + keys.size()) > room) {
    keys = {{}};
    for (const KeyLabel& label : frame.keys) add(keys.front(), label.key + " ", Style::kHeading);
    rows.resize(std::min<size_t>(rows.size(), std::max(1, room - 1)));
  }
  rows.insert(rows.end(), keys.begin(), keys.end());
  return rows;
}

StyledText rule(int width, const char* key, int hidden_lines) {
  const std::string label = hidden_lines > 0 ? " " + tr(key, {{"count", hidden_lines}}) + " " : "";
  return {{repeat("─", std::max(0, width - display_width(label) - 2)), Style::kDim},
          {label, Style::kWarning},
          {"──", Style::kDim}};
}

}  // namespace

Lines fit_to_width(const Lines& lines, int width) {
  Lines result;
  for (const StyledText& line : lines) {
    StyledText safe;
    for (const Span& span : line) {
      for (const Character& character : decode(span.text)) {
        const bool kept = character.code == '\n' || !is_control(character.code);
        add(safe, kept ? character.bytes : character.code == '\t' ? " " : "?", span.style);
      }
    }
    const bool fits = display_width(safe) <= width && !contains(paint(safe, false), "\n");
    for (StyledText& part : fits ? Lines{safe} : wrap(safe, width)) result.push_back(std::move(part));
  }
  return result;
}

std::optional<int> scroll_steps(const Key& key, int page, int all) {
  if (key.kind == Key::kUp || key.letter == 'k') return -1;
  if (key.kind == Key::kDown || key.letter == 'j') return 1;
  if (key.kind == Key::kPageUp || key.letter == 'b') return -std::max(1, page);
  if (key.kind == Key::kPageDown || key.letter == ' ') return std::max(1, page);
  if (key.kind == Key::kHome) return -all;
  if (key.kind == Key::kEnd) return all;
  return std::nullopt;
}

bool Viewport::scroll(const Key& key) {
  const auto steps = scroll_steps(key, height_ - 1, length_);
  top_ += steps.value_or(0);
  return steps.has_value();
}

Lines Viewport::compose(const Frame& frame, const Lines& body, WindowSize window) {
  const int width = window.columns;
  const Lines footer = footer_rows(frame, width, window.rows - 3 - kFewestBodyRows);
  const int room = window.rows - 1 - static_cast<int>(footer.size());
  const bool ruled = room >= kFewestBodyRows + 2;
  height_ = std::max(1, ruled ? room - 2 : room);
  length_ = static_cast<int>(body.size());
  if (wanted_) top_ = std::min(wanted_->first, std::max(top_, wanted_->second - height_));
  wanted_.reset();
  top_ = std::clamp(top_, 0, std::max(0, length_ - height_));

  Lines rows = {title_row(frame, width)};
  if (ruled) rows.push_back(rule(width, "learn.more-above", top_));
  for (int line = top_; line < top_ + height_; ++line) rows.push_back(line < length_ ? body[line] : StyledText());
  if (ruled) rows.push_back(rule(width, "learn.more-below", length_ - top_ - height_));
  rows.insert(rows.end(), footer.begin(), footer.end());
  rows.resize(window.rows);
  for (StyledText& row : rows) row = clipped(row, width);
  return rows;
}

}  // namespace runner
