#include "bench/records.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "bench/wording.hpp"
#include "text/unicode.hpp"

namespace runner::bench {
namespace {

using nlohmann::json;

Timing timing_of(const json& quartiles) { return {quartiles.at(0), quartiles.at(1), quartiles.at(2)}; }

class Reader {
 public:
  explicit Reader(std::string lesson) : lesson_(std::move(lesson)) {}

  // Throws Error if the line shows that the lesson has failed, or cannot run.
  void read(std::string_view line) {
    if (!line.starts_with('{')) return;
    try {
      if (take(json::parse(line))) return;
    } catch (const json::exception&) {
      reject(line);
    }
    reject(line);
  }

  bool add_to(Measurements& measurements) {
    std::erase_if(races_, [](const Race& race) { return race.steps.empty(); });
    measurements.races.insert(measurements.races.end(), races_.begin(), races_.end());
    measurements.remarks.insert(measurements.remarks.end(), remarks_.begin(), remarks_.end());
    return !races_.empty();
  }

  bool has_remarks() const { return !remarks_.empty(); }

 private:
  [[noreturn]] static void reject(std::string_view line) {
    throw Error(kExitFailure, "bench.bad-record", {{"line", printable(line)}});
  }

  bool take(const json& record) {
    const std::string type = record.at("type");
    const std::string kernel = printable(record.value("kernel", ""));
    if (type == "check") {
      if (const uint64_t wrong = record.at("wrong"); wrong > 0) {
        throw Error(
            kExitFailure, "bench.wrong",
            {{"kernel", kernel}, {"shape", printable(record.at("shape").get<std::string>())}, {"count", wrong}});
      }
      checked_.insert(kernel);
      return true;
    }
    if (type == "race") {
      races_.push_back({lesson_,
                        record.at("peer"),
                        record.at("size"),
                        record.at("data"),
                        record.at("unit"),
                        record.at("amount"),
                        record.at("limit"),
                        {}});
      return true;
    }
    if (type == "time" && !races_.empty()) {
      if (!checked_.contains(kernel)) throw Error(kExitFailure, "bench.unchecked", {{"kernel", kernel}});
      races_.back().steps.push_back(
          {kernel, record.at("rounds"), timing_of(record.at("ms")), timing_of(record.at("peer_ms"))});
      return can_be_shown(races_.back());
    }
    if (type == "skip") return remark({lesson_, record.at("reason"), kernel, record.at("needs")});
    if (type == "reduced") return remark({lesson_, type, "", record.at("wanted").dump()});
    if (type == "no-memory") throw Error(kExitUnavailable, "bench.no-memory");
    return false;
  }

  bool remark(const Remark& made) {
    if (std::ranges::find(remarks_, made) == remarks_.end()) remarks_.push_back(made);
    return can_be_shown(made);
  }

  std::string lesson_;
  std::set<std::string> checked_;
  std::vector<Race> races_;
  std::vector<Remark> remarks_;
};

}  // namespace

Verdict add_records(Measurements& measurements, const std::string& lesson, const ProgramRun& run) {
  const ExpectedOutput anything;
  Verdict verdict = judge(run, &anything);
  if (run.process.ending != Ending::kExited) return verdict;  // Its last line may be cut short.
  Reader reader(lesson);
  try {
    for (const std::string_view line : split_lines(run.process.output)) reader.read(line);
  } catch (const Error& error) {
    return {error.exit_code() == kExitUnavailable ? Status::kSkip : Status::kFail, error.what()};
  }
  if (verdict.status != Status::kPass) return verdict;
  if (reader.add_to(measurements)) return {Status::kPass, tr("bench.passed")};
  return {reader.has_remarks() ? Status::kSkip : Status::kFail, tr("bench.nothing-timed")};
}

}  // namespace runner::bench
