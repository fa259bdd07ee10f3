#include "base/error.hpp"
#include "commands/commands.hpp"
#include "exercise/judge_program.hpp"
#include "gradescope/marking.hpp"
#include "terminal/console.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

int autograde(const Invocation& invocation) {
  const Strings& operands = invocation.operands;
  const bool marks = operands.size() == 3 && is_folder(operands[1]);
  if (invocation.json() || (operands.size() != 1 && !marks)) throw Error(kExitUsage, "gradescope.autograde-usage");
  const gradescope::Assignment assignment = gradescope::read_assignment(operands[0]);
  const Backend backend = choose_backend(BackendChoice::kCpu);
  require_runnable(backend);
  const Sandbox sandbox =
      open_sandbox({{operands.begin(), operands.end()}, {exercise::host_compiler(backend.toolkit)}});
  console::note(tr("sandbox.used", {{"kind", confinement_name(sandbox.confinement)}}));
  if (!marks) {
    gradescope::prepare(assignment, backend, sandbox);
    return kExitSuccess;
  }
  const bool is_complete =
      gradescope::mark_submission(assignment, operands[1], fs::absolute(operands[2]), backend, sandbox);
  return is_complete ? kExitSuccess : kExitFailure;
}

}  // namespace

CommandSpec autograde_command() { return {"autograde", autograde, {}}; }

}  // namespace runner
