#include "grading/confinement.hpp"

#include "exercise/judge_program.hpp"
#include "terminal/console.hpp"

namespace runner::grading {

Sandbox sandbox_for(const Invocation& invocation, const Request& request, const Backend& backend) {
  if (invocation.has(kNoSandboxOption)) {
    console::note(tr("sandbox.without"), Style::kWarning);
    return {};
  }
  // A student's program needs the libraries of the compiler that built it.
  SandboxRequest needs{{request.submissions, request.out}, {exercise::host_compiler(backend.toolkit)}};
  if (const auto roster = invocation.value("--roster")) needs.secrets.emplace_back(*roster);
  for (const Exercise& exercise : request.catalogue) needs.secrets.push_back(exercise.folder);
  Sandbox sandbox = open_sandbox(needs);
  if (sandbox.confinement != Confinement::kUser) return sandbox;
  console::note(tr("sandbox.weakest"), Style::kWarning);
  if (fs::create_directories(request.out)) fs::permissions(request.out, fs::perms::owner_all);
  return sandbox;
}

}  // namespace runner::grading
