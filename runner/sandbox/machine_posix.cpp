#include "sandbox/machine.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <random>
#include <system_error>

#include "base/strings.hpp"
#include "sandbox/landlock_posix.hpp"
#include "system/layout.hpp"

namespace runner::sandbox {
namespace {

// Above the accounts that distributions make, below systemd's temporary ones, and within a container's 65536.
constexpr uint32_t kFirstUser = 60706, kUserCount = 478;

bool has_account(uint32_t id) {
  std::array<char, 4096> buffer;
  passwd user{}, *found_user = nullptr;
  group team{}, *found_group = nullptr;
  return getpwuid_r(id, &user, buffer.data(), buffer.size(), &found_user) == ERANGE || found_user != nullptr ||
         getgrgid_r(id, &team, buffer.data(), buffer.size(), &found_group) == ERANGE || found_group != nullptr;
}

// A socket's abstract name is a lock among all runners that needs no file, and ends with its holder.
bool claim_name(int socket, uint32_t id) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  const std::string name = "cuda-lessons-user-" + std::to_string(id);
  name.copy(address.sun_path + 1, name.size());
  return bind(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

bool is_real_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(path, ignored));
}

// The content first, so that the new owner cannot change it under us.
bool hand_over(const fs::path& path, uid_t user, gid_t group) {
  bool worked = true;
  for (const fs::path& part : is_real_folder(path) ? list_folder(path) : Paths())
    worked &= hand_over(part, user, group);
  return lchown(path.c_str(), user, group) == 0 && worked;
}

}  // namespace

bool can_change_user() {
  if (geteuid() != 0) return false;
  const auto map = read_file("/proc/self/uid_map");
  const Strings numbers = split(map.value_or(""), " \n");
  for (size_t i = 0; i + 2 < numbers.size(); i += 3) {
    const double first = parse_number(numbers[i]).value_or(0), count = parse_number(numbers[i + 2]).value_or(0);
    if (first <= kFirstUser && first + count >= kFirstUser + kUserCount) return true;
  }
  return !map;
}

bool has_landlock() { return landlock::version() > 0; }

bool counts_processes_by_namespace() {
  utsname system{};
  uname(&system);
  Strings numbers = split(system.release, ".-");
  numbers.resize(2);
  return std::pair(parse_integer(numbers[0]).value_or(0), parse_integer(numbers[1]).value_or(0)) >= std::pair(5, 14);
}

uint64_t memory_shortage_count() {
  const std::string counters = read_file(system_path("/proc/vmstat")).value_or("");
  constexpr std::string_view kLabel = "\noom_kill ";
  const size_t at = counters.find(kLabel);
  return at == counters.npos ? 0 : std::strtoull(counters.c_str() + at + kLabel.size(), nullptr, 10);
}

Paths open_folders() { return {"/tmp", "/var/tmp", "/dev/shm", "/run/lock"}; }

JobUser::JobUser(fs::path folder, bool sweeps)
    : folder_(std::move(folder)), sweeps_(sweeps), claim_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // Containers share their host's count of a user's processes, so they had better not all start at the same ID.
  const uint32_t start = std::random_device()() % kUserCount;
  for (uint32_t i = 0; claim_ >= 0 && i < kUserCount && id_ == 0; ++i) {
    const uint32_t id = kFirstUser + (start + i) % kUserCount;
    if (!has_account(id) && claim_name(claim_, id)) id_ = id;
  }
  if (id_ != 0 && hand_over(folder_, id_, id_)) return;
  const int error = errno;
  close(claim_);
  throw std::system_error(error, std::generic_category(), id_ == 0 ? "user ID" : "chown");
}

JobUser::~JobUser() {
  hand_over(folder_, geteuid(), getegid());
  for (const fs::path& folder : sweeps_ ? open_folders() : Paths()) {
    for (const fs::path& file : list_folder(folder)) {
      struct stat status {};
      if (lstat(file.c_str(), &status) == 0 && status.st_uid == id_) unlink(file.c_str());
    }
  }
  close(claim_);
}

void reopen_folder(const fs::path& folder) {
  chmod(folder.c_str(), S_IRWXU);
  for (const fs::path& part : list_folder(folder)) {
    if (is_real_folder(part)) reopen_folder(part);
  }
}

}  // namespace runner::sandbox
