#include "emulator/observe/observer.hpp"

#include "emulator/base/settings.hpp"
#include "emulator/observe/audit/audit.hpp"
#include "emulator/observe/counters/profiler.hpp"
#include "emulator/observe/sanitizer/sanitizer.hpp"

namespace emu {

Observer* make_observer(Machine& machine) {
  if (settings().mode == Mode::sanitize) return audit::around(make_sanitizer(machine), machine);
  if (settings().mode == Mode::profile) return audit::around(make_profiler(), machine);
  return nullptr;
}

}  // namespace emu
