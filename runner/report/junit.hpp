#pragma once

#include <cstdint>

#include "base/files.hpp"

// The XML that CI servers and course platforms read. Every text here may hold any bytes.
namespace runner::junit {

enum class Result : uint8_t { kPassed, kFailed, kSkipped, kNotChecked };

struct Case {
  std::string name;
  Result result = Result::kPassed;
  std::string type{};     // of a failure; stable
  std::string message{};  // its first line is the summary
  std::string output{};
  std::string error_output{};
  std::optional<double> seconds{};
  std::vector<std::pair<std::string, std::string>> properties{};
};

// Suites are added one at a time, and only their XML is kept.
class Report {
 public:
  // Throws Error if it is a folder, or holds something that is not XML.
  explicit Report(fs::path file);

  // An empty one is left out.
  void add_suite(const std::string& name, const std::vector<Case>& cases);
  void write() const;

 private:
  fs::path file_;
  std::string suites_;
  std::vector<Result> results_;
};

}  // namespace runner::junit
