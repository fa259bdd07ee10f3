#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sandbox/orders.hpp"

namespace runner::sandbox {

struct Orders {
  std::map<std::string, std::vector<std::string>> values;
  char** command = nullptr;

  std::vector<std::string> all(const char* name) const {
    return values.contains(name) ? values.at(name) : std::vector<std::string>();
  }
  const std::string& text(const char* name) const { return values.at(name).back(); }
  double number(const char* name) const { return std::stod(text(name)); }
};

// Throws std::system_error with errno unless `worked`.
void require(bool worked, const std::string& what);

// Binds this process and all that it starts, for good. Throws if any part cannot be had.
void restrict_self(const Orders& orders);

struct Usage {
  double cpu_seconds = 0;
  double memory_bytes = 0;
  double disk_bytes = 0;
  double files = 0;
  bool is_awake = false;   // a thread is running, or waiting for a core
  bool is_hiding = false;  // some of its files cannot be examined
};

// Measures the other processes of our process group, which none of them can leave.
class Meter {
 public:
  explicit Meter(const Orders& orders) : orders_(orders) {}

  Usage measure();

 private:
  void add_process(int process, Usage& usage);
  void add_nameless_files(const std::string& task, Usage& usage);
  void add_named_files(Usage& usage) const;

  const Orders& orders_;
  std::map<int, double> ticks_seen_;  // of every process so far: one that nobody waits for is in no other total
  double ticks_with_children_ = 0;
  std::set<std::pair<uint64_t, uint64_t>> nameless_;
};

}  // namespace runner::sandbox
