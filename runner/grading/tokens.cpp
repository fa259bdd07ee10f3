#include "grading/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "compile/source_text.hpp"

namespace runner::grading {
namespace {

constexpr const char* kEndOfDirective = "\n";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0; }

bool is_identifier(const std::string& token) { return is_in_word(token.front()) && !is_digit(token.front()); }

std::set<std::string> set_of(std::string_view words) {
  const Strings list = split(words, " ");
  return {list.begin(), list.end()};
}

bool is_type(const std::string& word) {
  static const auto kTypes = set_of(
      "auto bool char double float int long short signed unsigned void size_t int8_t uint8_t int16_t uint16_t int32_t "
      "uint32_t int64_t uint64_t dim3 float2 float3 float4 int2 int4 uchar4 half");
  return kTypes.contains(word);
}

// A name that the language or CUDA gives, and so one that a copier cannot change.
bool is_given(const std::string& word) {
  static const auto kGiven = set_of(
      "break case class constexpr continue default define delete do else enum extern false for if include inline "
      "namespace new nullptr pragma reinterpret_cast return sizeof static static_cast struct switch template true "
      "typename unroll using volatile while threadIdx blockIdx blockDim gridDim warpSize min max fminf fmaxf fabsf "
      "sqrtf expf logf printf std");
  return is_type(word) || kGiven.contains(word) || word.starts_with("__") || word.starts_with("cuda") ||
         word.starts_with("atomic");
}

size_t token_length(std::string_view code) {
  if (code[0] == '"' || code[0] == '\'') {
    const size_t end = code.find_first_of(code[0] == '"' ? "\"" : "'\n", 1);
    return end == code.npos ? 1 : end + 1;
  }
  size_t length = 1;
  const auto continues = [&](char c) { return is_in_word(c) || (is_digit(code[0]) && (c == '.' || c == '\'')); };
  while (is_in_word(code[0]) && length < code.size() && continues(code[length])) ++length;
  return length;
}

}  // namespace

Strings tokens_of(std::string_view source) {
  const std::string blanked = code_only(source);
  const std::string_view code = blanked;
  Strings tokens;
  bool in_directive = false, is_continued = false;
  for (size_t at = 0, length = 1; at < code.size(); at += length) {
    length = 1;
    if (code[at] == '\n' && in_directive && !is_continued) {
      tokens.emplace_back(kEndOfDirective);
      in_directive = false;
    }
    if (code[at] == '\n' || code[at] == '\\') is_continued = code[at] == '\\';
    if (std::isspace(static_cast<unsigned char>(code[at])) != 0 || code[at] == '\\') continue;
    in_directive |= code[at] == '#';
    length = token_length(code.substr(at));
    tokens.emplace_back(source.substr(at, length));
  }
  if (in_directive) tokens.emplace_back(kEndOfDirective);
  return tokens;
}

std::set<std::string> functions_in(const Strings& tokens) {
  std::set<std::string> names;
  int depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (token == "(" && depth == 0 && i > 0 && is_identifier(tokens[i - 1]) && !is_given(tokens[i - 1])) {
      names.insert(tokens[i - 1]);
    }
    if (token == "(" || token == "{") ++depth;
    if (token == ")" || token == "}") depth = std::max(depth - 1, 0);
  }
  return names;
}

Strings shape_of(const Strings& tokens) {
  Strings shape;
  std::map<std::string, size_t> numbers;
  size_t declared = 0;
  for (const std::string& token : tokens) {
    if (token == "{" || token == "}" || token == "const") continue;
    const bool is_member = !shape.empty() && shape.back() == "." && token.size() == 1;
    if (!is_identifier(token) || is_given(token) || is_member) {
      shape.push_back(token);
      continue;
    }
    // Two loops may share a name in one copy, and have one each in another.
    const bool is_declared_here = !shape.empty() && is_type(shape.back());
    if (is_declared_here || !numbers.contains(token)) numbers[token] = declared++;
    shape.push_back("$" + std::to_string(numbers[token]));
  }
  return shape;
}

}  // namespace runner::grading
