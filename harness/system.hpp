#pragma once

#include <cstdint>
#include <string>

namespace harness {

inline constexpr const char* kDriverLibrary = "libcuda.so.1";

// These throw std::runtime_error.
class Library {
 public:
  explicit Library(const std::string& name);

  template <class Result = int, class... Arguments>
  Result call(const char* function, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(find(function))(arguments...);
  }

 private:
  void* find(const char* function) const;

  void* handle_;
};

// For this process and all that it starts; none of them can lift it. `address_space` is 0 for no limit.
void limit_resources(std::uint64_t cpu_seconds, std::uint64_t address_space);
[[noreturn]] void become(char** command);

}  // namespace harness
