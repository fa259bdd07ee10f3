#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "cli/help.hpp"
#include "commands/commands.hpp"
#include "text/catalogue.hpp"

namespace runner {
namespace {

std::set<std::string> placeholders_in(const std::string& text) {
  std::set<std::string> names;
  for (size_t at = 0; (at = text.find('{', at)) != text.npos; ++at) {
    names.insert(text.substr(at + 1, text.find('}', at) - at - 1));
  }
  return names;
}

// The string literals of the runner's sources that look like "topic.name".
std::set<std::string> keys_in_sources() {
  std::set<std::string> keys;
  for (const auto& file : fs::recursive_directory_iterator(SOURCE_DIR "/runner")) {
    if (file.path().extension() != ".cpp" && file.path().extension() != ".hpp") continue;
    const std::string source = read_file(file.path()).value_or("");
    for (const MessageFile& messages : embedded_message_files()) {
      const std::string start = "\"" + fs::path(messages.name).stem().string() + ".";
      for (size_t at = 0; (at = source.find(start, at)) != source.npos; ++at) {
        const size_t end = source.find_first_not_of("abcdefghijklmnopqrstuvwxyz-.", at + 1);
        if (source[end] == '"') keys.insert(source.substr(at + 1, end - at - 1));
      }
    }
  }
  keys.erase("course.toml");  // a file's name
  return keys;
}

TEST(Messages, BothLanguagesHaveTextWithTheSamePlaceholders) {
  ASSERT_GT(catalogue().size(), 100U);
  for (const auto& [key, message] : catalogue()) {
    EXPECT_FALSE(message.en.empty() || message.zh.empty()) << key;
    EXPECT_EQ(placeholders_in(message.en), placeholders_in(message.zh)) << key;
  }
}

TEST(Messages, EveryKeyInTheSourcesExists) {
  const auto keys = keys_in_sources();
  ASSERT_GT(keys.size(), 100U);
  for (const std::string& key : keys) {
    const bool is_prefix = key.ends_with('-') || key.ends_with('.');
    const auto entry = catalogue().lower_bound(key);
    EXPECT_TRUE(entry != catalogue().end() && (is_prefix ? entry->first.starts_with(key) : entry->first == key)) << key;
  }
}

TEST(Messages, EveryCommandAndOptionIsInTheHelpAndTheManual) {
  for (const CommandSpec& command : all_commands()) {
    EXPECT_NO_THROW(command_help(command, 80)) << command.name;
    for (const std::string language : {"en", "zh"}) {
      const std::string manual = read_file(SOURCE_DIR "/docs/" + language + "/commands.md").value_or("");
      EXPECT_TRUE(contains(manual, "`" + command.name)) << language << " " << command.name;
      for (const OptionSpec& option : command.options) EXPECT_TRUE(contains(manual, "`" + option.name)) << option.name;
    }
  }
}

TEST(Messages, ValuesStayText) {
  EXPECT_EQ(tr("course.line-missing", {{"line", "{line} %s"}}), "The program did not print the line “{line} %s”.");
}

}  // namespace
}  // namespace runner
