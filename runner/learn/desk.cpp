#include "learn/desk.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace runner {
namespace {

// Reading a file is slow on a mounted drive, so the other exercises take turns.
constexpr size_t kOtherFilesEachTick = 3;
// An editor's "save all" must not lead away from the open exercise.
constexpr std::chrono::seconds kSameSave(3);

}  // namespace

Desk::Desk(const SessionPlan& plan, ProgressFile::Warn warn) : plan_(plan), workspace_(plan.folder, std::move(warn)) {
  for (const Exercise& exercise : plan.exercises) watchers_.emplace_back(workspace_.answer(exercise));
  read_progress();
  const Exercise* named = match_exercise(plan.exercises, plan.first);
  open(named != nullptr ? named - plan.exercises.data()
                        : where_to_resume(plan.exercises, stages_, progress_).value_or(plan.exercises.size() - 1));
}

size_t Desk::passed_count() const { return std::count(stages_.begin(), stages_.end(), Stage::kPassed); }

double Desk::check_seconds() const {
  return std::chrono::duration<double>((checking() ? Clock::now() : answered_at_) - asked_at_).count();
}

void Desk::open(size_t index) {
  index_ = index;
  verdict_.reset();
  failure_.clear();
  watchers_[index] = SaveWatcher(workspace_.answer(exercise()));
  check_again();
  workspace_.progress().update([this](Progress& progress) { progress.current = exercise().id; });
  read_progress();
}

void Desk::check_again() {
  job_.cancel();
  check_wanted_ = true;
  asked_at_ = Clock::now();
}

void Desk::pause() {
  check_wanted_ = checking();
  job_.cancel_and_wait();
}

bool Desk::take_hint() {
  const size_t before = workspace_.take_hint(exercise());
  read_progress();
  return before < kHintCount;
}

std::optional<fs::path> Desk::reset() {
  auto copy = workspace_.reset(exercise());
  open(index_);
  return copy;
}

Desk::Event Desk::tick() {
  Event event = Event::kNone;
  if (watchers_[index_].poll()) {
    saved_at_ = Clock::now();
    stages_[index_] = stage_of(exercise(), watchers_[index_].content(), progress_);
    check_again();
    event = Event::kSaved;
  } else if (follow_other_saves()) {
    event = Event::kSavedAnother;
  }
  if (collect_verdict()) event = Event::kVerdict;
  if (check_wanted_ && !job_.busy()) {
    check_wanted_ = false;
    CheckOptions options = plan_.options;
    options.seed = fresh_seed();
    job_.start([&exercise = exercise(), file = workspace_.answer(exercise()), &backend = plan_.backend, options] {
      return check_file(exercise, file, backend, options);
    });
  }
  return event;
}

void Desk::read_progress() {
  progress_ = workspace_.progress().read();
  stages_.clear();
  for (size_t i = 0; i < watchers_.size(); ++i) {
    stages_.push_back(stage_of(plan_.exercises[i], watchers_[i].content(), progress_));
  }
}

bool Desk::collect_verdict() {
  try {
    const auto checked = job_.collect();
    if (!checked) return false;
    if (!checked->content) {
      check_again();
      return false;
    }
    verdict_ = checked->result;
    failure_.clear();
    if (verdict_->status != Status::kSkip) {
      workspace_.record_check(exercise(), *checked->content, verdict_->status == Status::kPass);
    }
    read_progress();
  } catch (const std::exception& error) {
    throw_if_interrupted();
    verdict_.reset();
    failure_ = error.what();
  }
  answered_at_ = Clock::now();
  return true;
}

bool Desk::follow_other_saves() {
  for (size_t turn = 0; turn < kOtherFilesEachTick; ++turn) {
    const size_t i = next_watcher_++ % watchers_.size();
    if (i == index_) continue;
    const auto before = watchers_[i].content();
    if (!watchers_[i].poll() || watchers_[i].content() == before) continue;
    stages_[i] = stage_of(plan_.exercises[i], watchers_[i].content(), progress_);
    if (stages_[i] == Stage::kNew || Clock::now() - saved_at_ < kSameSave) continue;
    saved_at_ = Clock::now();
    open(i);
    return true;
  }
  return false;
}

}  // namespace runner
