#include "cli/command.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "text/unicode.hpp"

namespace runner {

std::optional<std::string> Invocation::value(const std::string& option) const {
  const Strings all = values(option);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::optional<double> Invocation::positive_number(const std::string& option) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  const double number = parse_number(fold(*text)).value_or(0);
  if (number <= 0) throw Error(kExitUsage, "usage.not-positive", {{"option", option}, {"value", printable(*text)}});
  return std::min(number, 1e9);
}

OptionSpecs global_options() {
  return {{"--on", "help.value-backend"},
          {"--lang", "help.value-language"},
          {"--json", ""},
          {"--timeout", "help.value-seconds"},
          {"--workspace", "help.value-folder"},
          {"--course", "help.value-folder"},
          {"--help", ""},
          {"--version", ""}};
}

}  // namespace runner
