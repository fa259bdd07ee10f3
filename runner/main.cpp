#include "cli/application.hpp"
#include "commands/commands.hpp"
#include "gpu/driver_query.hpp"
#include "grading/intake/archive.hpp"

int main(int argc, char** argv) {
  const runner::Strings arguments(argv + 1, argv + argc);
  if (arguments == runner::Strings{runner::kDriverQueryArgument}) runner::query_driver();
  if (!arguments.empty() && arguments.front() == runner::grading::kReadArchiveArgument) {
    return runner::grading::serve_archive_reading(arguments);
  }
  return runner::run_application(arguments, runner::all_commands());
}
