#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "diagnosis/presentation.hpp"
#include "report/json_output.hpp"
#include "terminal/console.hpp"
#include "workflow/preparation.hpp"

namespace runner {
namespace {

std::string message_for(const Target& target, const BuildResult& result) {
  if (!result.succeeded) return build_failure_message(target, result);
  return tr(result.cached ? "build.up-to-date" : "build.built",
            {{"name", target.label()}, {"program", result.program.string()}});
}

int build(const Invocation& invocation) {
  const std::vector<Target> targets = select_targets(invocation);
  if (!targets.front().built_program.empty())
    throw Error(kExitUsage, "usage.already-built", {{"file", targets.front().id}});
  const Backend backend = select_backend(invocation);
  const std::vector<BuildResult> builds = build_targets(targets, backend, ShowCommands::kAlways);

  std::map<Status, size_t> counts;
  nlohmann::json results = nlohmann::json::array();
  for (size_t i = 0; i < targets.size(); ++i) {
    const BuildResult& result = builds[i];
    const std::string message = message_for(targets[i], result);
    const Status status = result.succeeded ? Status::kPass : unbuilt_verdict(targets[i], result).status;
    ++counts[status];
    if (status == Status::kSkip) announce_skip(targets[i], message);
    if (status == Status::kFail) console::note(StyledText{{tr("general.error-label"), Style::kBad}, {message}});
    if (result.succeeded && !invocation.json()) console::print(message);
    results.push_back({{"id", targets[i].id},
                       {"status", status_name(status)},
                       {"message", message},
                       {"cached", result.cached},
                       {"commands", result.commands},
                       {"log", result.log},
                       {"matches", diagnoses_json(result.succeeded ? std::vector<Diagnosis>() : diagnose(result.log))},
                       {"program", result.program.string()}});
  }
  if (invocation.json()) print_json({{"backend", backend.name()}, {"results", results}});
  if (counts[Status::kFail] > 0) return kExitFailure;
  return counts[Status::kPass] == 0 ? kExitUnavailable : kExitSuccess;
}

}  // namespace

CommandSpec build_command() { return {"build", build, with_build_options({{"--all", ""}})}; }

}  // namespace runner
