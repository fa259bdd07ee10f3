#pragma once

#include <string>
#include <string_view>

namespace runner {

// Any bytes as text of HTML or XML, in an element or in a quoted attribute. What XML forbids becomes U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace runner
