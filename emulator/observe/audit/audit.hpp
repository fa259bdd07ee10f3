#pragma once

#include <string_view>

// Totals of what a program did, a limit on its instructions, and a log of where its values came from: what is needed
// to mark it. See docs/en/emulator-reports.md.
namespace emu {

class Observer;
struct Machine;

namespace audit {

// `observer` itself, unless CUDA_EMULATOR_AUDIT is set.
Observer* around(Observer* observer, Machine& machine);

// These do nothing without an audit.
void note_call(const char* name);
void note_printed(std::string_view text);
void finish();

}  // namespace audit
}  // namespace emu
