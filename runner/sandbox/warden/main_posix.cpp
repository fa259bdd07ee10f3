// The trusted parent of a confined job; see sandbox/orders.hpp. The job cannot signal or trace it: it is either the
// first process of the job's namespace, or root. When it ends, the namespace or the runner's keeper ends the job.
#include <fcntl.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <optional>
#include <system_error>

#include "sandbox/warden/warden.hpp"

namespace runner::sandbox {

void require(bool worked, const std::string& what) {
  if (!worked) throw std::system_error(errno, std::generic_category(), what);
}

namespace {

using Clock = std::chrono::steady_clock;
constexpr int kReportDescriptor = 3;
constexpr auto kTick = std::chrono::milliseconds(50);
constexpr int kStartAttempts = 500;
// A process that is starting or ending cannot be examined for a moment.
constexpr int kMostTicksHidden = 20;

void say(int descriptor, const std::string& text) {
  [[maybe_unused]] const ssize_t ignored = write(descriptor, text.data(), text.size());  // silence is a failure too
}

std::string report(const char* word, int number = 0) { return word + (" " + std::to_string(number)); }

Orders read_orders(char** words) {
  Orders orders;
  for (; words[0] != nullptr && words[1] != nullptr; words += 2) {
    if (words[0] == std::string("--")) {
      orders.command = words + 1;
      return orders;
    }
    orders.values[words[0]].emplace_back(words[1]);
  }
  throw std::runtime_error("no program to watch");
}

void become_job(const Orders& orders) {
  std::vector<std::string> variables = orders.all(order::kVariable);
  std::vector<char*> environment(variables.size() + 1);
  for (size_t i = 0; i < variables.size(); ++i) environment[i] = variables[i].data();
  restrict_self(orders);
  require(chdir(orders.text(order::kStartIn).c_str()) == 0, orders.text(order::kStartIn));
  // A process that the runner was starting while it copied the program holds it open for a moment.
  for (int attempt = 0; attempt < kStartAttempts; ++attempt) {
    execve(orders.command[0], orders.command, environment.data());
    if (errno != ETXTBSY) break;
    usleep(10'000);
  }
  require(false, orders.command[0]);
}

pid_t start_job(const Orders& orders) {
  std::array<int, 2> complaints{};
  require(pipe2(complaints.data(), O_CLOEXEC) == 0, "pipe");
  const pid_t job = fork();
  require(job >= 0, "fork");
  if (job == 0) {
    try {
      become_job(orders);
    } catch (const std::exception& error) {
      say(complaints[1], error.what());
    }
    _exit(1);
  }
  close(complaints[1]);
  std::array<char, 1024> complaint{};
  if (read(complaints[0], complaint.data(), complaint.size() - 1) != 0) throw std::runtime_error(complaint.data());
  return job;
}

class Watch {
 public:
  explicit Watch(const Orders& orders) : orders_(orders), meter_(orders), given_(meter_.measure()) {}

  std::string run() {
    const pid_t job = start_job(orders_);
    // Root in a container may not look into another user's processes, but that user may.
    if (const auto user = static_cast<uid_t>(orders_.number(order::kUser)); user != 0) {
      setfsgid(user);
      setfsuid(user);
    }
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, nullptr);
    while (true) {
      int status = 0;
      pid_t ended = 0;
      while ((ended = waitpid(-1, &status, WNOHANG | __WALL)) > 0 && ended != job) continue;
      if (ended == job || Clock::now() - last_look_ >= kTick) {
        if (const auto limit = limit_reached(ended == job)) return *limit;
      }
      if (ended == job) {
        return WIFEXITED(status) ? report(outcome::kExited, WEXITSTATUS(status))
                                 : report(outcome::kSignalled, WTERMSIG(status));
      }
      const timespec tick{0, std::chrono::nanoseconds(kTick).count()};
      sigtimedwait(&child_ended, nullptr, &tick);
    }
  }

 private:
  std::optional<std::string> limit_reached(bool has_ended) {
    const Usage usage = meter_.measure();
    // Neither a wait for a core nor a late look is the job's doing, so a busy machine costs it no time.
    const auto elapsed = std::min<Clock::duration>(Clock::now() - last_look_, 2 * kTick);
    if (!usage.is_awake && !has_ended) seconds_asleep_ += std::chrono::duration<double>(elapsed).count();
    last_look_ = Clock::now();
    ticks_hidden_ = usage.is_hiding ? ticks_hidden_ + 1 : 0;

    const auto exceeds = [this](double used, const char* limit) {
      return orders_.number(limit) > 0 && used > orders_.number(limit);
    };
    if (exceeds(usage.memory_bytes, order::kMemory)) return report(outcome::kMemory);
    if (exceeds(usage.disk_bytes - given_.disk_bytes, order::kDisk) ||
        exceeds(usage.files - given_.files, order::kFiles) || ticks_hidden_ > kMostTicksHidden) {
      return report(outcome::kSignalled, SIGXFSZ);
    }
    if (exceeds(usage.cpu_seconds, order::kCpuSeconds)) return report(outcome::kSignalled, SIGXCPU);
    if (exceeds(usage.cpu_seconds + seconds_asleep_, order::kSeconds)) return report(outcome::kTime);
    return std::nullopt;
  }

  const Orders& orders_;
  Meter meter_;
  const Usage given_;  // before the job started
  Clock::time_point last_look_ = Clock::now();
  double seconds_asleep_ = 0;
  int ticks_hidden_ = 0;
};

void run(int count, char** arguments) {
  if (count > 3 && arguments[1] == std::string(kReportTo)) {
    const int file = open(arguments[2], O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    require(file >= 0 && dup2(file, kReportDescriptor) >= 0, arguments[2]);
    if (file != kReportDescriptor) close(file);
    execv(arguments[3], arguments + 3);
    require(false, arguments[3]);
  }
  if (count < 2 || arguments[1] != std::string(kWatch)) throw std::runtime_error("unknown request");
  require(fcntl(kReportDescriptor, F_SETFD, FD_CLOEXEC) == 0, "report");
  // Closes our descriptors, memory and environment to a job that runs as the same user.
  require(prctl(PR_SET_DUMPABLE, 0) == 0 && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "prctl");
  require(getpgrp() == getpid() || setsid() > 0, "setsid");
  const Orders orders = read_orders(arguments + 2);
  say(kReportDescriptor, Watch(orders).run());
}

}  // namespace
}  // namespace runner::sandbox

int main(int count, char** arguments) {
  using namespace runner::sandbox;
  try {
    run(count, arguments);
    return 0;
  } catch (const std::exception& error) {
    say(kReportDescriptor, std::string(outcome::kFailed) + " " + error.what());
    return 1;
  }
}
