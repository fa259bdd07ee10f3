#include "bench/document.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/error.hpp"
#include "bench/wording.hpp"
#include "report/json_output.hpp"
#include "text/encoding.hpp"
#include "text/unicode.hpp"

namespace runner::bench {
namespace {

using nlohmann::json;
constexpr int kDocumentVersion = 1;
constexpr size_t kLargestDocument = 1 << 20;

json result_of(const Race& race, const StepTime& step) {
  const bool has_limit = race.limit > 0;
  return {{"lesson", race.lesson},
          {"kernel", step.kernel},
          {"peer", race.peer},
          {"size", race.size},
          {"data", race.data},
          {"rounds", step.rounds},
          {"ms", step.ms.median},
          {"ms_quartiles", {step.ms.lower_quartile, step.ms.upper_quartile}},
          {"peer_ms", step.peer_ms.median},
          {"peer_ms_quartiles", {step.peer_ms.lower_quartile, step.peer_ms.upper_quartile}},
          {"unit", race.unit},
          {"amount", race.amount},
          {"rate", race.rate(step.ms)},
          {"limit", has_limit ? json(race.limit) : json()},
          {"share_of_peer", step.share_of_peer()},
          {"share_of_limit", has_limit ? json(race.rate(step.ms) / race.limit) : json()}};
}

std::string text_at(const json& object, const char* key) { return printable(object.at(key).get<std::string>()); }

Timing timing_at(const json& result, const std::string& key) {
  const json& quartiles = result.at(key + "_quartiles");
  return {quartiles.at(0), result.at(key), quartiles.at(1)};
}

void add_result(std::vector<Race>& races, const json& result) {
  const double limit = result.at("limit").is_null() ? 0 : result.at("limit").get<double>();
  const Race race{text_at(result, "lesson"),
                  result.at("peer"),
                  result.at("size"),
                  result.at("data"),
                  result.at("unit"),
                  result.at("amount"),
                  limit,
                  {}};
  const auto identity = [](const Race& of) { return std::tie(of.lesson, of.peer, of.size, of.data); };
  if (races.empty() || identity(races.back()) != identity(race)) races.push_back(race);
  races.back().steps.push_back(
      {text_at(result, "kernel"), result.at("rounds"), timing_at(result, "ms"), timing_at(result, "peer_ms")});
}

Measurements measurements_in(const json& document) {
  Measurements read{text_at(document, "device"), text_at(document, "toolkit"), {}, {}, {}};
  for (const json& result : document.at("results")) add_result(read.races, result);
  for (const json& lesson : document.at("lessons")) {
    read.lessons.push_back({text_at(lesson, "id"), text_at(lesson, "status"), text_at(lesson, "message")});
  }
  for (const json& remark : document.at("remarks")) {
    read.remarks.push_back(
        {text_at(remark, "lesson"), remark.at("reason"), text_at(remark, "kernel"), text_at(remark, "needs")});
  }
  return read;
}

}  // namespace

void print_document(const Measurements& measurements) {
  json document = {{"version", kDocumentVersion}, {"device", measurements.device}, {"toolkit", measurements.toolkit},
                   {"results", json::array()},    {"lessons", json::array()},      {"remarks", json::array()}};
  for (const Race& race : measurements.races) {
    for (const StepTime& step : race.steps) document["results"].push_back(result_of(race, step));
  }
  for (const LessonOutcome& lesson : measurements.lessons) {
    document["lessons"].push_back({{"id", lesson.id}, {"status", lesson.status}, {"message", lesson.message}});
  }
  for (const Remark& remark : measurements.remarks) {
    document["remarks"].push_back({{"lesson", remark.lesson},
                                   {"reason", remark.reason},
                                   {"kernel", remark.kernel},
                                   {"needs", remark.needs},
                                   {"message", remark_text(remark)}});
  }
  print_json(document);
}

Measurements read_document(const fs::path& path) {
  const Placeholders file = {{"file", printable(path.string())}};
  const auto bytes = is_file(path) ? read_file(path, kLargestDocument) : std::nullopt;
  if (!bytes) throw Error(kExitUsage, is_file(path) ? "usage.unreadable-file" : "usage.no-file", file);
  try {
    // PowerShell saves redirected output as UTF-16.
    const json document = json::parse(to_utf8(*bytes));
    if (document.at("version") != kDocumentVersion) throw Error(kExitUsage, "bench.file-too-new", file);
    Measurements read = measurements_in(document);
    const auto is_sound = [](const auto& part) { return can_be_shown(part); };
    if (std::ranges::all_of(read.races, is_sound) && std::ranges::all_of(read.remarks, is_sound)) return read;
  } catch (const json::exception&) {
    throw Error(kExitUsage, "bench.bad-file", file);
  }
  throw Error(kExitUsage, "bench.bad-file", file);
}

}  // namespace runner::bench
