#include "workspace/workspace.hpp"

#include <algorithm>

#include "workspace/location.hpp"
#include "workspace/new_files.hpp"

namespace runner {
namespace {

constexpr size_t kMostBytesRead = 8 << 20;

}  // namespace

const char* stage_name(Stage stage) {
  constexpr const char* kNames[] = {"new", "started", "changed", "passed"};
  return kNames[static_cast<size_t>(stage)];
}

std::optional<std::string> read_answer(const fs::path& file) { return read_file(file, kMostBytesRead); }

Stage stage_of(const Exercise& exercise, const std::optional<std::string>& answer, const Progress& progress) {
  if (!answer) return Stage::kNew;
  const std::string content = fingerprint(*answer);
  const auto pass = progress.passed.find(exercise.id);
  if (pass != progress.passed.end() && pass->second == content) return Stage::kPassed;
  if (content == fingerprint(read_file(exercise.starter()).value_or(""))) return Stage::kNew;
  return pass == progress.passed.end() ? Stage::kStarted : Stage::kChanged;
}

std::optional<size_t> first_unfinished(const Exercises& exercises, const std::vector<Stage>& stages, size_t start) {
  for (size_t step = 0; step < exercises.size(); ++step) {
    const size_t i = (start + step) % exercises.size();
    if (stages[i] != Stage::kPassed && exercises[i].problem.empty()) return i;
  }
  return std::nullopt;
}

std::optional<size_t> where_to_resume(const Exercises& exercises, const std::vector<Stage>& stages,
                                      const Progress& progress) {
  const auto current = std::find_if(exercises.begin(), exercises.end(),
                                    [&](const Exercise& exercise) { return exercise.id == progress.current; });
  return first_unfinished(exercises, stages, current - exercises.begin());
}

size_t hints_shown(const Exercise& exercise, const Progress& progress) {
  const auto count = progress.hints.find(exercise.id);
  return count == progress.hints.end() ? 0 : std::min<size_t>(count->second, kHintCount);
}

Workspace::Workspace(fs::path folder, ProgressFile::Warn warn)
    : folder_(std::move(folder)), progress_(progress_path(folder_), std::move(warn)) {}

std::vector<Stage> Workspace::stages(const Exercises& exercises) const {
  const Progress progress = progress_.read();
  std::vector<Stage> stages;
  stages.reserve(exercises.size());
  for (const Exercise& exercise : exercises)
    stages.push_back(stage_of(exercise, read_answer(answer(exercise)), progress));
  return stages;
}

void Workspace::record_check(const Exercise& exercise, const std::string& answer, bool passed) const {
  const std::string content = fingerprint(answer);
  progress_.update([&](Progress& progress) {
    if (passed) {
      progress.passed[exercise.id] = content;
    } else if (const auto pass = progress.passed.find(exercise.id); pass != progress.passed.end()) {
      if (pass->second == content) progress.passed.erase(pass);
    }
  });
}

size_t Workspace::take_hint(const Exercise& exercise) const {
  size_t before = 0;
  progress_.update([&](Progress& progress) {
    before = hints_shown(exercise, progress);
    if (before < kHintCount) progress.hints[exercise.id] = static_cast<int>(before) + 1;
  });
  return before;
}

std::optional<fs::path> Workspace::reset(const Exercise& exercise) const {
  const std::string starter = read_if_present(exercise.starter()).value_or("");
  std::optional<fs::path> copy;
  // Under the progress file's lock, so that two resets do not cross.
  progress_.update([&](Progress& progress) {
    const auto content = read_if_present(answer(exercise));
    if (content && content != starter) copy = keep_numbered_copy(folder_ / "saved" / exercise.file_name(), *content);
    if (content != starter) write_file_atomically(answer(exercise), starter);
    progress.hints.erase(exercise.id);
  });
  return copy;
}

}  // namespace runner
