#include "workspace/answer_check.hpp"

#include "base/error.hpp"
#include "system/system.hpp"
#include "workspace/workspace.hpp"

namespace runner {

CheckedAnswer check_file(const Exercise& exercise, const fs::path& file, const Backend& backend,
                         const CheckOptions& options) {
  if (!exercise.problem.empty()) {
    throw Error(kExitFailure, "workspace.broken-exercise", {{"id", exercise.id}, {"problem", exercise.problem}});
  }
  const std::string stamp = file_stamp(file);
  const auto content = read_answer(file);
  if (!content) throw Error(kExitFailure, "workspace.no-answer", {{"file", display_path(file)}, {"id", exercise.id}});
  CheckResult result = check_answer(exercise, file, backend, options);
  const bool untouched = read_answer(file) == content && file_stamp(file) == stamp;
  return {std::move(result), untouched ? content : std::nullopt};
}

}  // namespace runner
