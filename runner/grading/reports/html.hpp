#pragma once

#include "base/strings.hpp"
#include "terminal/styled_text.hpp"

namespace runner::grading {

// A piece of a page. Text becomes one only by being escaped, so a student's words cannot turn into markup.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  // `classes` may be empty.
  static Html element(const char* tag, const Html& content, std::string_view classes = "");
  // To a file beside the page, or below it.
  static Html link(const std::string& path, const Html& content);
  // A whole page that loads nothing and runs nothing.
  static std::string page(const std::string& title, const Html& body);

  Html& operator+=(const Html& more);
  friend Html operator+(Html left, const Html& right) { return std::move(left += right); }
  bool empty() const { return markup_.empty(); }

 private:
  std::string markup_;
};

// Whether a file that starts so is one of these pages.
bool is_our_page(std::string_view start);

Html table_row(const std::vector<Html>& cells, const char* cell_tag = "td");
// `headings` are the keys of messages.
Html table(const Strings& headings, const Html& rows);
Html folded(const Html& summary, const Html& content);
Html styled(const StyledText& line);
// In the colour of full, some or no marks.
Html coloured_mark(double value);

// These names are stored too.
const char* style_name(Style style);
Style style_named(const std::string& name);

}  // namespace runner::grading
