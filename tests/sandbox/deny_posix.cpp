// Runs a program as a container or an old kernel would: deny [namespaces] [landlock] -- PROGRAM ARGUMENT...
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string_view>

int main(int count, char** arguments) {
  constexpr int kLandlockCreateRuleset = 444;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  int failed = 0, next = 1;
  for (; next < count && arguments[next] != std::string_view("--"); ++next) {
    if (arguments[next] == std::string_view("landlock")) {
      failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), kLandlockCreateRuleset, 0);
      continue;
    }
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (const scmp_datum_t flag : {CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWNET}) {
      const scmp_arg_cmp has_flag{0, SCMP_CMP_MASKED_EQ, flag, flag};
      failed |= seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &has_flag);
    }
  }
  if (failed == 0 && next + 1 < count && seccomp_load(filter) == 0) execv(arguments[next + 1], arguments + next + 1);
  std::perror("deny");
  return 99;
}
