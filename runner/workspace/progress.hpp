#pragma once

#include <functional>
#include <map>

#include "base/files.hpp"
#include "text/messages.hpp"

// A workspace's progress file. Its format is in docs/en/exercises.md.
namespace runner {

// By exercise ID. IDs that this course does not have are kept like any other.
struct Progress {
  std::optional<Language> language;
  std::string current;
  std::map<std::string, std::string> passed;  // the fingerprint of the answer that passed
  std::map<std::string, int> hints;           // how many have been shown

  bool operator==(const Progress&) const = default;
};

// The same for the same text in any encoding and with any line ends.
std::string fingerprint(const std::string& answer);

class ProgressFile {
 public:
  using Warn = std::function<void(const std::string&)>;

  ProgressFile(fs::path path, Warn warn) : path_(std::move(path)), warn_(std::move(warn)) {}

  // Both copy a damaged file aside, warn, and go on with its sound lines. Both throw Error for a newer version.
  Progress read() const;
  // Reads, changes and writes under a lock, so that two runners lose nothing of each other's.
  Progress update(const std::function<void(Progress&)>& change) const;

  // Never fails, warns or writes.
  std::optional<Language> peek_at_language() const;

 private:
  fs::path path_;
  Warn warn_;
};

}  // namespace runner
