#include "grading/reports/html.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "grading/marks.hpp"
#include "text/markup.hpp"
#include "text/unicode.hpp"

namespace runner::grading {
namespace {

constexpr std::string_view kPageStart = "<!DOCTYPE html>\n<!-- Written by runner grade. -->\n";

// page.css, embedded by the build.
constexpr std::string_view kPageStyle =
#include "grading_style.inc"
    ;

constexpr std::pair<Style, const char*> kStyleNames[] = {
    {Style::kBold, "bold"},          {Style::kItalic, "italic"},   {Style::kDim, "dim"},
    {Style::kHeading, "heading"},    {Style::kCode, "code"},       {Style::kLink, "link"},
    {Style::kGood, "good"},          {Style::kWarning, "warning"}, {Style::kBad, "bad"},
    {Style::kKeyword, "keyword"},    {Style::kCuda, "cuda"},       {Style::kLiteral, "literal"},
    {Style::kDirective, "directive"}};

// Tables are laid out for a terminal, where a Chinese character is exactly two columns wide.
Html in_columns(const std::string& text) {
  Html html;
  std::string wide;
  const auto end_run = [&] {
    if (!wide.empty()) html += Html::element("span", std::exchange(wide, ""), "wide");
  };
  for (const Character& character : decode(text)) {
    if (character.width == 2) {
      wide += character.bytes;
    } else {
      end_run();
      html += character.bytes;
    }
  }
  end_run();
  return html;
}

}  // namespace

Html::Html(std::string_view text) : markup_(escape_markup(text)) {}

Html Html::element(const char* tag, const Html& content, std::string_view classes) {
  Html made;
  made.markup_ = std::string("<") + tag + (classes.empty() ? "" : " class=\"" + Html(classes).markup_ + "\"") + ">" +
                 content.markup_ + "</" + tag + ">" + (std::string_view(tag) == "tr" ? "\n" : "");
  return made;
}

Html Html::link(const std::string& path, const Html& content) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  Html made;
  made.markup_ = "<a href=\"";
  for (const unsigned char byte : path) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '-' || byte == '_';
    made.markup_ += is_plain ? std::string(1, byte) : std::string{'%', kDigits[byte / 16], kDigits[byte % 16]};
  }
  made.markup_ += "\">" + content.markup_ + "</a>";
  return made;
}

std::string Html::page(const std::string& title, const Html& body) {
  return std::string(kPageStart) + "<html lang=\"" + (language() == Language::kChinese ? "zh-CN" : "en") + R"(">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
)" + element("title", title).markup_ +
         "\n<style>\n" + std::string(kPageStyle) + "</style>\n</head>\n" + element("body", body).markup_ +
         "\n</html>\n";
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

bool is_our_page(std::string_view start) { return start.starts_with(kPageStart); }

Html table_row(const std::vector<Html>& cells, const char* cell_tag) {
  Html row;
  for (const Html& cell : cells) row += Html::element(cell_tag, cell);
  return Html::element("tr", row);
}

Html table(const Strings& headings, const Html& rows) {
  std::vector<Html> cells;
  for (const std::string& key : headings) cells.emplace_back(tr(key));
  return Html::element("table", table_row(cells, "th") + rows);
}

Html folded(const Html& summary, const Html& content) {
  return Html::element("details", Html::element("summary", summary) + content);
}

Html styled(const StyledText& line) {
  Html html;
  for (const Span& span : line) {
    const Html text = in_columns(span.text);
    html += span.style == Style::kPlain ? text : Html::element("span", text, style_name(span.style));
  }
  return html;
}

Html coloured_mark(double value) {
  return Html::element("span", format_mark(value), value == 100 ? "good" : value > 0 ? "warning" : "bad");
}

const char* style_name(Style style) {
  const auto* found = std::ranges::find(kStyleNames, style, &std::pair<Style, const char*>::first);
  return found == std::end(kStyleNames) ? "" : found->second;
}

Style style_named(const std::string& name) {
  const auto* found = std::ranges::find_if(kStyleNames, [&](const auto& entry) { return name == entry.second; });
  return found == std::end(kStyleNames) ? Style::kPlain : found->first;
}

}  // namespace runner::grading
