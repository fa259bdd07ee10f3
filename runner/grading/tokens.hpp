#pragma once

#include <set>

#include "base/strings.hpp"

namespace runner::grading {

// Words, literals and single signs: the same for two sources that differ only in layout and comments.
Strings tokens_of(std::string_view source);

// The functions that are declared or defined outside any braces.
std::set<std::string> functions_in(const Strings& tokens);

// The same for two sources that also differ in the names that their authors chose, in braces and in `const`.
Strings shape_of(const Strings& tokens);

}  // namespace runner::grading
