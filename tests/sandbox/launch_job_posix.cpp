// Runs one job through the sandbox, and prints its kind, ending and code on a line, then its output:
//   launch_job (NAME VALUE)... -- PROGRAM ARGUMENT...
#include <cstdio>

#include "base/error.hpp"
#include "sandbox/sandbox.hpp"

namespace {

using namespace runner;

int run(char** words) {
  SandboxRequest request;
  UntrustedJob job;
  bool confined = true;
  uint64_t rehearsals = 0;
  for (; words[0] != std::string("--"); words += 2) {
    const std::string name = words[0], value = words[1];
    const auto number = static_cast<uint64_t>(parse_number(value).value_or(0));
    if (name == "confined") confined = number != 0;
    if (name == "rehearsals") rehearsals = number;
    if (name == "secret") request.secrets.emplace_back(value);
    if (name == "readable") job.readable.emplace_back(value);
    if (name == "folder") job.writable = job.options.folder = value;
    if (name == "gpu") job.needs_gpu = number != 0;
    if (name == "seconds") job.options.limits.seconds = std::stod(value);
    if (name == "cpu_seconds") job.cpu_seconds = static_cast<int64_t>(number);
    if (name == "memory") job.options.limits.memory_bytes = number * kMebibyte;
    if (name == "output") job.options.limits.output_bytes = number;
    if (name == "disk") request.limits.disk_bytes = number * kMebibyte;
    if (name == "files") request.limits.files = number;
  }
  while (*++words != nullptr) job.command.arguments.emplace_back(*words);
  const Sandbox sandbox = confined ? open_sandbox(request) : Sandbox();
  for (uint64_t i = 0; i < rehearsals; ++i) sandbox.launcher(job);
  const ProcessResult result = sandbox.launcher(job);
  constexpr const char* kEndings[] = {"exited", "signalled", "time", "output", "memory", "not-started"};
  std::printf("%s %s %d\n%s%s", confinement_name(sandbox.confinement).c_str(),
              kEndings[static_cast<int>(result.ending)], result.code, result.output.c_str(), result.error.c_str());
  return 0;
}

}  // namespace

int main(int, char** arguments) {
  try {
    set_language(default_language());
    return run(arguments + 1);
  } catch (const Error& error) {
    std::puts(error.what());
    return error.exit_code();
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
