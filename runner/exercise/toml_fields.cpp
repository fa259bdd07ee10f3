#include "exercise/toml_fields.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "text/encoding.hpp"
#include "text/unicode.hpp"

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace runner {
namespace {

constexpr size_t kLargestFile = 1 << 20;

void flatten(const toml::node& node, const std::string& path, std::map<std::string, std::string>& values) {
  const std::string prefix = path.empty() ? "" : path + ".";
  if (const toml::table* table = node.as_table()) {
    for (const auto& [name, child] : *table) flatten(child, prefix + std::string(name.str()), values);
  } else if (const toml::array* array = node.as_array()) {
    for (size_t i = 0; i < array->size(); ++i) flatten((*array)[i], prefix + std::to_string(i), values);
  } else if (const auto* flag = node.as_boolean()) {
    values[path] = flag->get() ? "true" : "false";
  } else if (const auto* number = node.as_integer()) {
    values[path] = std::to_string(number->get());
  } else {
    values[path] = replace_all(node.value_or(std::string()), "\r\n", "\n");
  }
}

}  // namespace

TomlFields::TomlFields(const fs::path& file, int version) : file_name_(display_path(file)) {
  const auto bytes = read_file(file, kLargestFile);
  if (!bytes) throw Error(kExitFailure, "exercises.missing-file", {{"path", file_name_}});
  try {
    flatten(toml::parse(to_utf8(*bytes)), "", values_);
  } catch (const toml::parse_error& error) {
    throw Error(
        kExitFailure, "exercises.not-toml",
        {{"path", file_name_}, {"line", error.source().begin.line}, {"detail", printable(error.description())}});
  }
  if (const std::string found = text("version"); found != std::to_string(version)) {
    throw Error(kExitFailure, "course.manifest-version", {{"path", file_name_}, {"version", printable(found)}});
  }
}

bool TomlFields::has(const std::string& path) const {
  const auto next = values_.lower_bound(path + ".");
  return values_.contains(path) || (next != values_.end() && next->first.starts_with(path + "."));
}

std::string TomlFields::text(const std::string& path, const std::optional<std::string>& otherwise) {
  read_.insert(path);
  const auto found = values_.find(path);
  if (otherwise) return found == values_.end() ? *otherwise : found->second;
  if (found == values_.end() || trim(found->second).empty()) reject(path);
  return found->second;
}

size_t TomlFields::choice(const std::string& path, const Strings& choices,
                          const std::optional<std::string>& otherwise) {
  const auto found = std::find(choices.begin(), choices.end(), text(path, otherwise));
  if (found == choices.end()) reject(path);
  return found - choices.begin();
}

Strings TomlFields::list(const std::string& path) {
  Strings items;
  while (has(path + "." + std::to_string(items.size()))) {
    items.push_back(text(path + "." + std::to_string(items.size()), ""));
  }
  return items;
}

void TomlFields::reject_unread() const {
  for (const auto& [path, value] : values_) {
    if (!read_.contains(path)) reject(path);
  }
}

void TomlFields::reject(const std::string& path) const {
  throw Error(kExitFailure, "course.manifest-bad-field", {{"path", file_name_}, {"field", printable(path)}});
}

}  // namespace runner
