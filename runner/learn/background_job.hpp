#pragma once

#include <chrono>
#include <future>
#include <optional>

#include "system/interrupt.hpp"

namespace runner {

// One piece of work on another thread, which can be cancelled along with every process that it started.
template <typename Result>
class BackgroundJob {
 public:
  BackgroundJob() = default;
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() { cancel_and_wait(); }

  // True until `collect` has seen the work end, even if it was cancelled.
  bool busy() const { return result_.valid(); }

  template <typename Work>
  void start(Work work) {
    result_ = std::async(std::launch::async, std::move(work));
  }

  void cancel() {
    cancelled_ = busy();
    cancel_other_threads(cancelled_);
  }

  void cancel_and_wait() {
    if (!busy()) return;
    cancel();
    result_.wait();
    collect();
  }

  // Never waits. Nothing while the work goes on, or if it was cancelled. Throws what the work threw.
  std::optional<Result> collect() {
    if (!busy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    std::future<Result> ended = std::move(result_);
    if (!cancelled_) return ended.get();
    cancelled_ = false;
    cancel_other_threads(false);
    return std::nullopt;
  }

 private:
  std::future<Result> result_;
  bool cancelled_ = false;
};

}  // namespace runner
