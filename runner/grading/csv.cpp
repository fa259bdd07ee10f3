#include "grading/csv.hpp"

#include <re2/re2.h>

#include "text/unicode.hpp"

namespace runner::grading {

std::optional<std::vector<Strings>> parse_csv(std::string_view text, char separator) {
  std::vector<Strings> rows(1, Strings(1));
  bool is_quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i], next = i + 1 < text.size() ? text[i + 1] : '\0';
    std::string& cell = rows.back().back();
    if (is_quoted) {
      is_quoted = c != '"' || next == '"';
      if (is_quoted) cell += c == '"' ? text[++i] : c;
    } else if (c == '"' && trim(cell).empty()) {
      is_quoted = true;
    } else if (c == separator) {
      rows.back().emplace_back();
    } else if (c == '\n' || (c == '\r' && next != '\n')) {
      rows.emplace_back(1);
    } else if (c != '\r') {
      cell += c;
    }
  }
  if (is_quoted) return std::nullopt;
  return rows;
}

std::string text_cell(const std::string& text) {
  // Excel shows a number of twelve digits as 2.02E+11, and keeps only fifteen.
  static const RE2 kSafeNumber(R"([1-9]\d{0,10})"), kLikeNumber(R"(\d[\d.,:/ %Ee+-]*)"), kFormula(R"(^\s*[-=+@])");
  std::string cell = text;
  if (RE2::PartialMatch(fold(text), kFormula)) {
    cell = "'" + text;
  } else if (RE2::FullMatch(text, kLikeNumber) && !RE2::FullMatch(text, kSafeNumber)) {
    cell = "=\"" + text + "\"";
  }
  return cell.find_first_of("\",;\t\r\n") == cell.npos ? cell : "\"" + replace_all(cell, "\"", "\"\"") + "\"";
}

}  // namespace runner::grading
