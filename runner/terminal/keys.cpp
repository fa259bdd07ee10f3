#include "terminal/keys.hpp"

#include <map>
#include <optional>

#include "text/unicode.hpp"

namespace runner {
namespace {

constexpr char kEscapeByte = '\x1b';
constexpr std::string_view kPasteStart = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";

// Of the character or escape sequence at the start; more than there is if it is incomplete.
size_t token_length(std::string_view bytes) {
  const auto first = static_cast<unsigned char>(bytes.front());
  if (first != kEscapeByte) return first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1;
  if (bytes.size() > 1 && bytes[1] == kEscapeByte) return 1;
  if (bytes.size() < 2 || (bytes[1] != '[' && bytes[1] != 'O')) return 2;
  size_t last = 2;
  while (last < bytes.size() && bytes[last] >= ' ' && bytes[last] < '@') ++last;
  return last + 1;
}

std::optional<Key> key_of(std::string_view token) {
  static const std::map<std::string_view, Key::Kind> named = {
      {"\r", Key::kEnter},         {"\n", Key::kEnter},    {"\x1b", Key::kEscape}, {"\f", Key::kRedraw},
      {"\x1b[A", Key::kUp},        {"\x1bOA", Key::kUp},   {"\x1b[B", Key::kDown}, {"\x1bOB", Key::kDown},
      {"\x1b[5~", Key::kPageUp},   {"\x1b[H", Key::kHome}, {"\x1bOH", Key::kHome}, {"\x1b[1~", Key::kHome},
      {"\x1b[6~", Key::kPageDown}, {"\x1b[F", Key::kEnd},  {"\x1bOF", Key::kEnd},  {"\x1b[4~", Key::kEnd}};
  if (const auto found = named.find(token); found != named.end()) return Key{found->second};
  if (token == "\x04") return Key{Key::kLetter, 'q'};  // Ctrl-D
  if (static_cast<unsigned char>(token.front()) < ' ' || token == "\x7f") return std::nullopt;
  const std::string folded = fold(token);
  return folded.size() == 1 && folded.front() >= ' ' ? Key{Key::kLetter, folded.front()} : Key{Key::kForeign};
}

}  // namespace

std::vector<Key> KeyDecoder::feed(const std::string& bytes) {
  if (bytes.empty()) {
    const bool escape = pending_ == "\x1b" && !pasting_;
    pending_.clear();
    pasting_ = false;
    return escape ? std::vector<Key>{{Key::kEscape}} : std::vector<Key>();
  }
  pending_ += bytes;
  std::vector<Key> keys;
  std::string_view rest = pending_;
  while (!rest.empty() && token_length(rest) <= rest.size()) {
    const std::string_view token = rest.substr(0, token_length(rest));
    rest.remove_prefix(token.size());
    if (token == kPasteStart || token == kPasteEnd) {
      pasting_ = token == kPasteStart;
    } else if (const auto key = key_of(token); key && !pasting_) {
      keys.push_back(*key);
    }
  }
  pending_ = std::string(rest);
  return keys;
}

}  // namespace runner
