#pragma once

#include "base/strings.hpp"

// CSV as spreadsheets write and read it.
namespace runner::grading {

// Nothing if a quote is never closed.
std::optional<std::vector<Strings>> parse_csv(std::string_view text, char separator);

// A cell that a spreadsheet shows as this text: never a formula, a date, or a number short of its zeros.
std::string text_cell(const std::string& text);

}  // namespace runner::grading
