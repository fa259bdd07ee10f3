#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "base/error.hpp"
#include "system/interrupt.hpp"

namespace runner {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<int> companion_group = 0;
std::atomic<std::thread::id> cancelling_thread;

void note_signal(int number) { received_signal = number; }

void suspend(int /*number*/) {
  const int group = companion_group;
  if (group != 0) kill(-group, SIGSTOP);
  raise(SIGSTOP);
  if (group != 0) kill(-group, SIGCONT);
}

// Without SA_RESTART, so that a blocked write returns. A signal that the parent ignores (nohup) stays ignored.
void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN && number != SIGINT) return;
  action.sa_handler = handler;
  action.sa_flags = 0;
  sigaction(number, &action, nullptr);
}

}  // namespace

void catch_interrupts() {
  // Were a standard stream closed, one of our pipes would take its number.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) handle(number, note_signal);
  handle(SIGTSTP, suspend);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

int interrupt_signal() {
  if (const int number = received_signal; number != 0) return number;
  const std::thread::id spared = cancelling_thread;
  return spared != std::thread::id() && spared != std::this_thread::get_id() ? SIGINT : 0;
}

void cancel_other_threads(bool cancelled) {
  cancelling_thread = cancelled ? std::this_thread::get_id() : std::thread::id();
}

void throw_if_interrupted() {
  if (const int number = interrupt_signal(); number != 0) throw Error(kExitSignalBase + number, "general.interrupted");
}

void forget_interrupt() { received_signal = 0; }

void suspend_along_with_runner(int process_group) { companion_group = process_group; }

}  // namespace runner
