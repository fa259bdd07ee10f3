#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <map>

#include "base/error.hpp"
#include "system/interrupt.hpp"
#include "terminal/console.hpp"
#include "terminal/screen.hpp"

namespace runner {
namespace {

// The alternate screen, no cursor, no wrapping at the edge, and marks around pasted text.
constexpr std::string_view kEnter = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
constexpr std::string_view kLeave = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr WindowSize kUsualSize = {80, 24};

// Signal handlers use these.
termios users_modes;
pid_t owner = 0;
std::atomic<bool> taken = false;
std::atomic<bool> suspension_wanted = false;
std::atomic<bool> continued = false;
std::atomic<bool> resized = false;

std::map<int, struct sigaction> earlier_actions;

void take_terminal() {
  termios modes = users_modes;
  modes.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  modes.c_iflag &= ~IXON;  // Ctrl-S, pressed to save in the wrong window, would freeze the screen
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  taken = tcsetattr(STDIN_FILENO, TCSANOW, &modes) == 0;
  if (taken) write_stream(Stream::kOutput, kEnter);
}

// Safe in a signal handler.
void give_terminal_back() {
  if (!taken.exchange(false)) return;  // killed while suspended: the terminal is the shell's
  write_stream(Stream::kOutput, kLeave);
  tcflush(STDIN_FILENO, TCIFLUSH);  // keys meant for us must not reach the shell
  tcsetattr(STDIN_FILENO, TCSANOW, &users_modes);
}

void die_tidily(int number) {
  if (getpid() == owner) give_terminal_back();
  std::signal(number, SIG_DFL);
  raise(number);
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, &earlier_actions[number]);
}

}  // namespace

Screen::Screen() {
  tcdrain(STDIN_FILENO);  // in the background, this waits until the shell has given up the terminal and its own modes
  tcgetattr(STDIN_FILENO, &users_modes);
  owner = getpid();
  handle(SIGTSTP, [](int) { suspension_wanted = true; });
  handle(SIGCONT, [](int) { continued = true; });
  handle(SIGWINCH, [](int) { resized = true; });
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ}) {
    handle(number, die_tidily);
  }
  take_terminal();
}

Screen::~Screen() {
  give_terminal_back();
  for (const auto& [number, action] : earlier_actions) sigaction(number, &action, nullptr);
}

WindowSize Screen::size() const {
  const auto size = window_size(Stream::kOutput);
  return size && size->rows > 0 ? *size : kUsualSize;
}

void Screen::draw(const Lines& rows) {
  const bool colour = console::has_colour(Stream::kOutput);
  std::string bytes;
  if (shown_.size() != rows.size()) {
    shown_.assign(rows.size(), "");
    bytes = "\x1b[H\x1b[J";
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    std::string text = paint(rows[row], colour);
    if (text == shown_[row]) continue;
    bytes.append("\x1b[").append(std::to_string(row + 1)).append(";1H\x1b[K").append(text);
    shown_[row] = std::move(text);
  }
  write_stream(Stream::kOutput, bytes);
}

std::vector<Key> Screen::read_keys(int milliseconds, const std::function<void()>& before_suspending) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const int ready = poll(&input, 1, milliseconds);
  throw_if_interrupted();
  if (suspension_wanted.exchange(false)) {
    before_suspending();
    give_terminal_back();
    raise(SIGSTOP);
    continued = true;
  }
  if (resized.exchange(false)) forget_what_is_shown();
  if (continued.exchange(false)) {
    throw_if_interrupted();
    take_terminal();
    forget_what_is_shown();
    return {};
  }
  if (ready < 0) return {};
  if (ready == 0) return decoder_.feed("");
  std::array<char, 4096> buffer;
  const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size > 0) return decoder_.feed(std::string(buffer.data(), size));
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return {};
  throw Error(kExitSignalBase + SIGHUP, "general.interrupted");
}

}  // namespace runner
