#pragma once

#include <map>

#include "base/files.hpp"
#include "toolchain/toolkit.hpp"

// The folders of templates/, with their @NAME@ blanks filled in.
namespace runner {

using FileSet = std::map<fs::path, std::string>;  // content by relative path

// The one that builds would use, if there is any.
std::optional<Toolkit> find_toolkit();

// templates/KIND and templates/editor, for a copy in `folder`. Of NAME.en.md and NAME.zh.md, the current language's
// becomes NAME.md. Without a toolkit, the files that name it are left out. Throws Error.
FileSet fill_template(const std::string& kind, const fs::path& folder, const std::optional<Toolkit>& toolkit);

// templates/KIND alone, with these values and @RUNNER@.
using TemplateValues = std::map<std::string, std::string>;
FileSet fill_template(const std::string& kind, const TemplateValues& values);

// For a blank in JSON or TOML. The text must have no control characters.
std::string quoted_string(const std::string& text);

// What the user has to type to start the runner from any folder.
std::string runner_command_anywhere();

}  // namespace runner
