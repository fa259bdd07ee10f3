#include "commands/commands.hpp"
#include "grading/reports/reports.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

// Every process that compiles or runs a student's code starts through this.
Launcher choose_launcher() { return launch_directly; }

int grade(const Invocation& invocation) {
  const grading::Request request = grading::read_request(invocation, load_exercises());
  // A GPU is used only on request: on the emulator, marks are the same on every machine.
  const Backend backend = invocation.has("--on") ? select_backend(invocation) : choose_backend(BackendChoice::kCpu);
  require_runnable(backend);
  const grading::Checker checker = grading::real_checker(backend, choose_launcher(), request.wall_seconds);
  return grading::print_outcome(request, grading::grade_class(request, checker), invocation.json());
}

}  // namespace

CommandSpec grade_command() { return {"grade", grade, grading::request_options()}; }

}  // namespace runner
