#pragma once

namespace runner {

// From here on Ctrl-C, a hang-up or a request to terminate only sets a flag, so that the stack unwinds and cleans up.
void catch_interrupts();
// The signal's number, or 0.
int interrupt_signal();
void throw_if_interrupted();
void forget_interrupt();
// While set, every thread but the caller behaves as after Ctrl-C: its processes end and its stack unwinds.
void cancel_other_threads(bool cancelled);

// Ctrl-Z stops this process group along with the runner; 0 for none.
void suspend_along_with_runner(int process_group);

}  // namespace runner
