#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "sandbox/landlock_posix.hpp"
#include "sandbox/warden/warden.hpp"

namespace runner::sandbox {
namespace {

constexpr rlim_t kMostDescriptors = 512;

template <class Resource>
void lower_limit(Resource resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  require(setrlimit(resource, &limit) == 0, "setrlimit");
}

// If the machine runs out of memory, the kernel ends a job rather than the teacher's work.
void volunteer_for_memory_shortage() {
  // The file is root's while we are not dumpable. Nothing untrusted runs yet.
  prctl(PR_SET_DUMPABLE, 1);
  const int file = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  [[maybe_unused]] const ssize_t ignored = write(file, "1000", 4);  // not every kernel has it
  close(file);
}

void close_other_paths(const Orders& orders) {
  using namespace landlock;
  const uint64_t known = known_rights();
  const long rules = syscall(kCreateRuleset, &known, sizeof known, 0);
  require(rules >= 0, "Landlock");
  const auto allow = [&](const std::string& path, uint64_t rights) {
    const int place = open(path.c_str(), O_PATH | O_CLOEXEC);
    struct stat status {};
    require(place >= 0 && fstat(place, &status) == 0, path);
    const PathRule rule{rights & known & (S_ISDIR(status.st_mode) ? known : kFileRights), place};
    require(syscall(kAddRule, rules, kPathBeneath, &rule, 0) == 0, "Landlock: " + path);
    close(place);
  };
  for (const std::string& path : orders.all(order::kRead)) allow(path, kExecute | kReadFile | kReadFolder);
  for (const std::string& path : orders.all(order::kDevice)) allow(path, kReadFile | kWriteFile | kReadFolder);
  // The emulator finds the program's lines through it, and the driver names its threads there.
  allow("/proc/self", kReadFile | kReadFolder | kWriteFile | kTruncate);
  allow(orders.text(order::kFolder), known);
  require(syscall(kRestrictSelf, rules, 0) == 0, "Landlock");
}

void become_user(uid_t user) {
  require(setgroups(0, nullptr) == 0 && setresgid(user, user, user) == 0 && setresuid(user, user, user) == 0,
          "user " + std::to_string(user));
  // A container can be set up so that root's powers outlast the change.
  if (setuid(0) == 0) throw std::runtime_error("root cannot give up its powers here");
}

class CallFilter {
 public:
  CallFilter() { require(filter_ != nullptr, "seccomp"); }

  void refuse(std::initializer_list<const char*> calls, int error, std::initializer_list<scmp_arg_cmp> when = {}) {
    for (const char* call : calls) {
      errno = -seccomp_rule_add_array(filter_.get(), SCMP_ACT_ERRNO(error), seccomp_syscall_resolve_name(call),
                                      when.size(), when.begin());
      require(errno == 0, std::string("seccomp: ") + call);
    }
  }

  void apply() {
    errno = -seccomp_load(filter_.get());
    require(errno == 0, "seccomp");
  }

 private:
  // The calls of any other architecture, such as 32-bit ones, end the program.
  std::unique_ptr<void, void (*)(void*)> filter_{seccomp_init(SCMP_ACT_ALLOW), seccomp_release};
};

scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

void refuse_network(CallFilter& filter, bool for_gpu) {
  filter.refuse({"connect", "accept", "accept4", "io_uring_setup"}, EPERM);
  if (!for_gpu) return filter.refuse({"socket", "socketpair"}, EPERM);
  // NVIDIA's driver makes local sockets as it starts. Only datagrams could reach anything without a connection.
  constexpr uint64_t kTypeBits = 0xf;
  filter.refuse({"socket", "socketpair"}, EPERM, {{0, SCMP_CMP_NE, AF_UNIX, 0}});
  for (const int type : {SOCK_DGRAM, SOCK_RAW}) {
    filter.refuse({"socket", "socketpair"}, EPERM, {masked(1, kTypeBits, type)});
  }
}

void refuse_calls(bool for_gpu) {
  CallFilter filter;
  refuse_network(filter, for_gpu);
  // Ways out of the process group, by which the job is measured and ended, and ways into other processes.
  filter.refuse({"setsid", "setpgid", "ptrace", "process_vm_readv", "process_vm_writev", "setpriority"}, EPERM);
  filter.refuse({"prlimit64"}, EPERM, {{0, SCMP_CMP_NE, 0, 0}});
  filter.refuse({"prctl"}, EPERM, {masked(0, UINT32_MAX, PR_SET_DUMPABLE)});
  // Parts of the kernel that no exercise needs.
  filter.refuse({"unshare", "setns", "mount", "bpf", "perf_event_open", "userfaultfd", "syslog"}, EPERM);
  filter.refuse({"clone"}, EPERM, {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  filter.refuse({"clone3"}, ENOSYS);  // a filter cannot read its flags; the C library then uses clone
  // Storage that would outlive the job, or escape its measure.
  filter.refuse({"shmget", "msgget", "semget", "mq_open", "add_key", "request_key", "keyctl"}, EPERM);
  filter.refuse({"mkdir", "mkdirat", "mknod", "mknodat", "link", "linkat"}, EPERM);
  filter.refuse({"fallocate"}, EOPNOTSUPP);  // it fills a disk faster than we look
  filter.apply();
}

}  // namespace

void restrict_self(const Orders& orders) {
  volunteer_for_memory_shortage();
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "prctl");
  if (!orders.all(order::kRead).empty()) close_other_paths(orders);
  if (const auto user = static_cast<uid_t>(orders.number(order::kUser)); user != 0) become_user(user);
  umask(S_IRWXG | S_IRWXO);
  lower_limit(RLIMIT_NPROC, static_cast<rlim_t>(orders.number(order::kTasks)));
  lower_limit(RLIMIT_FSIZE, static_cast<rlim_t>(orders.number(order::kDisk)));
  lower_limit(RLIMIT_NOFILE, kMostDescriptors);
  lower_limit(RLIMIT_CORE, 0);
  refuse_calls(orders.number(order::kGpu) != 0);
}

}  // namespace runner::sandbox
