#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "report/json_output.hpp"
#include "terminal/console.hpp"
#include "workflow/learner.hpp"
#include "workspace/location.hpp"
#include "workspace/new_files.hpp"
#include "workspace/templates.hpp"

namespace runner {
namespace {

int new_project(const Invocation& invocation) {
  const fs::path folder = folder_to_fill(invocation.command, invocation.operands);
  const auto toolkit = find_toolkit();
  const FileSet files = fill_template("project", folder, toolkit);
  for (const auto& [name, content] : files) {
    if (is_taken(folder / name))
      throw Error(kExitUsage, "workspace.in-the-way", {{"path", display_path(folder / name)}});
  }
  Strings names;
  for (const auto& [name, content] : files) {
    if (create_file(folder / name, content)) names.push_back(name.generic_string());
  }
  if (!toolkit) warn(tr("workspace.project-without-toolkit"));
  if (invocation.json()) {
    print_json({{"folder", folder.string()}, {"files", names}});
  } else {
    console::print(tr("workspace.project-made", {{"folder", display_path(folder)},
                                                 {"cd", shell_line({"cd", display_path(folder)})},
                                                 {"program", runner_command_anywhere()}}));
  }
  return kExitSuccess;
}

}  // namespace

CommandSpec new_command() { return {"new", new_project, {}}; }

}  // namespace runner
