#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "sandbox/warden/warden.hpp"

namespace runner::sandbox {
namespace {

// A job can make no folder, so only the runner's own are nested.
constexpr int kDeepestFolder = 8;

// Empty if the process has gone.
std::string read_proc(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return "";
  std::array<char, 4096> buffer;
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

// Calls visit(folder, name). False if the folder is closed to us.
template <typename Visit>
bool for_each_name(const std::string& path, const Visit& visit) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return errno != EACCES;
  while (const dirent* entry = readdir(folder)) {
    if (std::strcmp(entry->d_name, ".") != 0 && std::strcmp(entry->d_name, "..") != 0) {
      visit(dirfd(folder), entry->d_name);
    }
  }
  closedir(folder);
  return true;
}

// Numbered as in proc(5). The second field is a name that the process chooses.
double stat_field(const std::string& stat, int number) {
  size_t at = stat.rfind(')');
  for (int field = 2; field < number && at != stat.npos; ++field) at = stat.find(' ', at + 1);
  return at == stat.npos ? 0 : std::strtod(stat.c_str() + at, nullptr);
}

// Unlike the resident size, this does not change when a busy machine swaps pages out or drops cached files.
double memory_in(const std::string& status) {
  const bool is_itemised = status.find("\nRssAnon:") != status.npos;
  double kibibytes = 0;
  for (const char* label : {is_itemised ? "\nRssAnon:" : "\nVmRSS:", "\nRssShmem:", "\nVmSwap:", "\nVmPTE:"}) {
    const size_t at = status.find(label);
    if (at != status.npos) kibibytes += std::strtod(status.c_str() + at + std::strlen(label), nullptr);
  }
  return kibibytes * 1024;
}

void add_folder(const std::string& path, int depth, Usage& usage) {
  const auto add = [&](int folder, const char* name) {
    struct stat file {};
    ++usage.files;
    if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0) {
      usage.is_hiding |= errno == EACCES;
    } else if (!S_ISDIR(file.st_mode)) {
      usage.disk_bytes += static_cast<double>(file.st_size);
    } else if (depth < kDeepestFolder) {
      add_folder(path + "/" + name, depth + 1, usage);
    }
  };
  if (!for_each_name(path, add)) usage.is_hiding = true;
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

// Deleted files that are still open, and those that only ever were in memory.
void Meter::add_nameless_files(const std::string& task, Usage& usage) {
  constexpr double kBlockBytes = 512;
  const auto add = [&](int folder, const char* name) {
    struct stat file {};
    if (fstatat(folder, name, &file, 0) != 0 || !S_ISREG(file.st_mode) || file.st_nlink != 0) return;
    if (!nameless_.emplace(file.st_dev, file.st_ino).second) return;
    usage.disk_bytes += static_cast<double>(file.st_blocks) * kBlockBytes;
  };
  if (!for_each_name(task + "/fd", add)) usage.is_hiding = true;
}

void Meter::add_named_files(Usage& usage) const {
  add_folder(orders_.text(order::kFolder), 0, usage);
  const auto user = static_cast<uid_t>(orders_.number(order::kUser));
  for (const std::string& open_folder : orders_.all(order::kOpenFolder)) {
    for_each_name(open_folder, [&](int folder, const char* name) {
      struct stat file {};
      if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || file.st_uid != user) return;
      ++usage.files;
      usage.disk_bytes += static_cast<double>(file.st_size);
    });
  }
}

void Meter::add_process(int process, Usage& usage) {
  const std::string folder = "/proc/" + std::to_string(process);
  const std::string stat = read_proc(folder + "/stat");
  const double own_ticks = stat_field(stat, 14) + stat_field(stat, 15);
  if (own_ticks > 0) ticks_seen_[process] = std::max(ticks_seen_[process], own_ticks);
  ticks_with_children_ += own_ticks + stat_field(stat, 16) + stat_field(stat, 17);
  // Thread by thread, since a process whose first thread has ended shows nothing.
  double memory = 0;
  for_each_name(folder + "/task", [&](int, const char* name) {
    const std::string task = folder + "/task/" + name;
    const std::string status = read_proc(task + "/status");
    usage.is_awake |= status.find("\nState:\tR") != status.npos;
    const double seen = memory_in(status);
    if (seen > 0) add_nameless_files(task, usage);
    memory = std::max(memory, seen);
  });
  usage.memory_bytes += memory;
}

Usage Meter::measure() {
  Usage usage;
  nameless_.clear();
  ticks_with_children_ = 0;
  const pid_t self = getpid();
  require(access("/proc/self/stat", F_OK) == 0, "/proc");
  for_each_name("/proc", [&](int, const char* name) {
    const auto process = static_cast<pid_t>(std::strtol(name, nullptr, 10));
    if (process > 0 && process != self && getpgid(process) == self) add_process(process, usage);
  });
  add_named_files(usage);

  rusage reaped{};
  getrusage(RUSAGE_CHILDREN, &reaped);
  double ticks_seen = 0;
  for (const auto& [process, ticks] : ticks_seen_) ticks_seen += ticks;
  const auto ticks_a_second = static_cast<double>(sysconf(_SC_CLK_TCK));
  usage.cpu_seconds =
      std::max(ticks_seen / ticks_a_second,
               ticks_with_children_ / ticks_a_second + seconds_of(reaped.ru_utime) + seconds_of(reaped.ru_stime));
  return usage;
}

}  // namespace runner::sandbox
