#include "text/markup.hpp"

#include "text/unicode.hpp"

namespace runner {
namespace {

std::string_view in_markup(const Character& character) {
  switch (character.code) {
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '&':
      return "&amp;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    case '\n':
    case '\t':
      return character.bytes;
    default:
      return character.code < ' ' || (character.code >= 0xFFFD && character.code <= 0xFFFF) ? "\uFFFD"
                                                                                            : character.bytes;
  }
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string markup;
  for (const Character& character : decode(text)) markup += in_markup(character);
  return markup;
}

}  // namespace runner
