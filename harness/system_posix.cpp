#include "system.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace harness {
namespace {

constexpr rlim_t kLargestFile = rlim_t{256} << 20;
constexpr int kStartAttempts = 500;

template <class Resource>
void lower(Resource resource, rlim_t soft, rlim_t hard) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit = {std::min(soft, limit.rlim_max), std::min(hard, limit.rlim_max)};
  if (setrlimit(resource, &limit) != 0) throw std::system_error(errno, std::generic_category(), "setrlimit");
}

}  // namespace

Library::Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_LAZY)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

void* Library::find(const char* function) const {
  void* found = dlsym(handle_, function);
  if (found == nullptr) throw std::runtime_error(dlerror());
  return found;
}

void limit_resources(std::uint64_t cpu_seconds, std::uint64_t address_space) {
  // The soft limit's signal says why the process ended; the hard one ends a process that ignores it.
  lower(RLIMIT_CPU, cpu_seconds, cpu_seconds + 1);
  lower(RLIMIT_FSIZE, kLargestFile, kLargestFile);
  lower(RLIMIT_CORE, 0, 0);
  if (address_space != 0) lower(RLIMIT_AS, address_space, address_space);
}

void become(char** command) {
  // A process that the runner was starting while it wrote the program holds it open for a moment.
  for (int attempt = 0; execv(command[0], command) != 0 && errno == ETXTBSY && attempt < kStartAttempts; ++attempt) {
    usleep(10'000);
  }
  throw std::system_error(errno, std::generic_category(), command[0]);
}

}  // namespace harness
