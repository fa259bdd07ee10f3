#pragma once

#include <cstdint>

#include "base/strings.hpp"

// What `bench` found, whether it comes from a run or from a saved file.
namespace runner::bench {

struct Timing {
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
};

struct StepTime {
  std::string kernel;
  int rounds = 0;
  Timing ms;
  Timing peer_ms;  // from the rounds in which the peer took turns with this step

  double share_of_peer() const { return peer_ms.median / ms.median; }
};

// A lesson's steps beside one peer, on one input.
struct Race {
  std::string lesson;
  std::string peer;
  uint64_t size = 0;
  std::string data;
  std::string unit;
  double amount = 0;            // the work of one run: gigabytes, if the unit is GB/s
  double limit = 0;             // the card's, in the unit; 0 if it is not known
  std::vector<StepTime> steps;  // never empty

  double rate(const Timing& ms) const { return amount / ms.median * 1000; }
};

// A step that was skipped, or a size that was reduced.
struct Remark {
  std::string lesson;
  std::string reason;  // its sentence is bench.remark-REASON
  std::string kernel;
  std::string needs;  // a version, or the size that was wanted

  bool operator==(const Remark&) const = default;
};

struct LessonOutcome {
  std::string id;
  std::string status;  // pass, fail or skip
  std::string message;
};

struct Measurements {
  std::string device;
  std::string toolkit;
  std::vector<LessonOutcome> lessons;
  std::vector<Race> races;
  std::vector<Remark> remarks;
};

}  // namespace runner::bench
