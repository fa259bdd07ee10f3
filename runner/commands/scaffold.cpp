#include "authoring/scaffold.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "report/json_output.hpp"
#include "terminal/console.hpp"
#include "workspace/location.hpp"

namespace runner {
namespace {

int scaffold(const Invocation& invocation) {
  const Strings& operands = invocation.operands;
  if (operands.empty() || operands.size() > 2) throw Error(kExitUsage, "own.scaffold-usage");
  const fs::path course = folder_to_fill(invocation.command, {operands.front()});
  const ExerciseSort sort = invocation.has("--program") ? ExerciseSort::kProgram : ExerciseSort::kKernel;
  const authoring::Scaffolding made = authoring::scaffold(course, operands.size() == 2 ? operands.back() : "", sort);
  Strings names;
  for (const fs::path& file : made.files) names.push_back(file.lexically_relative(course).generic_string());
  if (invocation.json()) {
    print_json({{"folder", course.string()}, {"id", made.id}, {"files", names}});
    return kExitSuccess;
  }
  const Placeholders values = {{"folder", shell_line({display_path(course)})}, {"id", made.id}};
  console::print(tr("own.scaffolded", values));
  for (const std::string& name : names) console::print("  " + name);
  console::print("\n" + tr("own.after-scaffold", values));
  return kExitSuccess;
}

}  // namespace

CommandSpec scaffold_command() { return {"scaffold", scaffold, {{"--program", ""}}}; }

}  // namespace runner
