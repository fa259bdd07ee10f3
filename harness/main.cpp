// The trusted program between the runner and a learner's code. Only the runner starts it:
//
//   exercise-harness CPU_SECONDS ADDRESS_SPACE start PROGRAM ARGUMENT...
//   exercise-harness CPU_SECONDS ADDRESS_SPACE gpu|EMULATOR_LIBRARY MODULE (CASE RESULTS)...
#include "case_player.hpp"
#include "system.hpp"

namespace {

constexpr int kExitUsage = 2;
constexpr int kExitUnavailable = 69;  // this machine is at fault, and not the learner's code

int run(int count, char** arguments) {
  using namespace harness;
  if (count < 5) return kExitUsage;
  limit_resources(std::stoull(arguments[1]), std::stoull(arguments[2]));
  const std::string where = arguments[3];
  if (where == "start") become(arguments + 4);
  const std::vector<char> module = records::load(arguments[4]);
  const std::unique_ptr<Device> device = where == "gpu" ? open_gpu(module) : open_emulator(where, module);
  for (int i = 5; i + 1 < count; i += 2) {
    if (!play_case(*device, arguments[i], arguments[i + 1])) return 1;
    std::putchar(records::kEndOfCase);
    std::fflush(stdout);
  }
  return 0;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return kExitUnavailable;
  }
}
