#pragma once

#include "exercise/check.hpp"

namespace runner {

struct CheckedAnswer {
  CheckResult result;
  // What the verdict is about. Nothing if the file was saved during the check, since it could be about either content.
  std::optional<std::string> content;
};

// Checks a workspace's file. Throws Error if it is missing, and as `check_answer` does.
CheckedAnswer check_file(const Exercise& exercise, const fs::path& file, const Backend& backend,
                         const CheckOptions& options);

}  // namespace runner
