#pragma once

#include "learn/background_job.hpp"
#include "learn/save_watcher.hpp"
#include "learn/session.hpp"
#include "workspace/answer_check.hpp"

namespace runner {

// The state of a session, apart from the screen: the open exercise, the learner's files, and the check in flight.
class Desk {
 public:
  enum class Event : uint8_t { kNone, kSaved, kSavedAnother, kVerdict };

  Desk(const SessionPlan& plan, ProgressFile::Warn warn);

  const SessionPlan& plan() const { return plan_; }
  const Workspace& workspace() const { return workspace_; }
  size_t index() const { return index_; }
  const Exercise& exercise() const { return plan_.exercises[index_]; }
  const std::vector<Stage>& stages() const { return stages_; }
  size_t passed_count() const;
  size_t hint_count() const { return hints_shown(exercise(), progress_); }

  // Of the last check that ended. There is a `failure` instead if it could not be done.
  const std::optional<CheckResult>& verdict() const { return verdict_; }
  const std::string& failure() const { return failure_; }
  bool checking() const { return check_wanted_ || job_.busy(); }
  // Since the check was asked for, or how long it took.
  double check_seconds() const;

  void open(size_t index);
  // Any check in flight gives way to this one.
  void check_again();
  // Ends a check in flight. It starts again at the next `tick`.
  void pause();
  // False if all had been shown.
  bool take_hint();
  std::optional<fs::path> reset();

  // Looks for saves, and starts and collects checks. Never waits for one.
  Event tick();

 private:
  using Clock = std::chrono::steady_clock;

  void read_progress();
  bool collect_verdict();
  bool follow_other_saves();

  const SessionPlan& plan_;
  Workspace workspace_;
  Progress progress_;
  std::vector<SaveWatcher> watchers_;
  std::vector<Stage> stages_;
  size_t index_ = 0;
  size_t next_watcher_ = 0;
  std::optional<CheckResult> verdict_;
  std::string failure_;
  bool check_wanted_ = false;
  Clock::time_point saved_at_;
  Clock::time_point asked_at_;
  Clock::time_point answered_at_;
  BackgroundJob<CheckedAnswer> job_;
};

}  // namespace runner
