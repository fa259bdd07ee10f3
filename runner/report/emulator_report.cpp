#include "report/emulator_report.hpp"

#include <nlohmann/json.hpp>

#include "base/strings.hpp"
#include "report/names.hpp"
#include "report/user_code.hpp"
#include "text/messages.hpp"
#include "text/unicode.hpp"

namespace runner {
namespace {

using nlohmann::json;
constexpr size_t kWaitsShown = 4;

// Fields are optional and may come from a later emulator, so a missing or odd one reads as empty.
const json& field(const json& record, const char* name) {
  static const json nothing;
  return record.contains(name) ? record[name] : nothing;
}

std::string text(const json& record, const char* name) {
  const json& value = field(record, name);
  return value.is_string() ? value.get<std::string>() : "";
}

int64_t number(const json& record, const char* name, int64_t otherwise = 0) {
  const json& value = field(record, name);
  return value.is_number_integer() ? value.get<int64_t>() : otherwise;
}

std::string coordinates(const json& record, const char* name) {
  Strings parts;
  for (const json& value : field(record, name)) parts.push_back(value.dump());
  return parts.empty() ? "" : "(" + join(parts, ", ") + ")";
}

Place place(const json& record, const char* name) {
  return {text(field(record, name), "file"), static_cast<int>(number(field(record, name), "line"))};
}

// The message `key` + `variant` if there is one, else `key` + "other".
std::string tr_variant(const std::string& key, const std::string& variant, const Placeholders& values) {
  return tr(key + (has_message(key + variant) ? variant : "other"), values);
}

class RecordReader {
 public:
  explicit RecordReader(const PathMapping& real_path) : code_(real_path) {}

  Finding finding(const json& record) {
    Finding found;
    found.kind = text(record, "kind");
    found.cause = text(record, "cause");
    found.count = number(record, "count", 1);
    found.actor = actor(record, found.kind == "bad-launch");
    if (record.contains("other")) found.other = actor(record["other"], false);
    if (record.contains("address")) found.address = number(record, "address");
    if (record.contains("array")) found.array = array(record["array"]);
    const json& numbers = field(record, "numbers");
    for (const auto& entry : numbers.items()) found.numbers[entry.key()] = number(numbers, entry.key().c_str());
    found.error = text(record, "error");
    return found;
  }

  Fault stop(const json& record) {
    Fault fault;
    fault.kind = text(record, "record");
    if (fault.kind == "deadlock") {
      tell_deadlock(record, fault);
    } else if (fault.kind == "bad-binary") {
      fault.add_headline(
          tr_variant("emulator.binary-", text(record, "problem"), {{"detail", printable(text(record, "detail"))}}));
      if (text(record, "problem") == "no-blas") fault.kind = kMissingLibrary;
    } else {
      fault.place = site(record, "at", "host").place;
      fault.add_headline(tr("emulator.unsupported", {{"name", printable(text(record, "name"))}}));
      fault.add_detail(tr("emulator.unsupported-fix"));
    }
    return fault;
  }

 private:
  Frames stack(const json& record, const char* name) {
    Frames frames;
    for (const json& frame : field(record, name)) {
      const Frames& found = code_.host_frames(text(frame, "module"), number(frame, "offset"));
      frames.insert(frames.end(), found.begin(), found.end());
    }
    return frames;
  }

  // Of something that either device code or the host can do.
  CallSite site(const json& record, const char* device_line, const char* host_stack) {
    const Place on_device = place(record, device_line);
    return on_device.known() ? CallSite{code_.locate(on_device), {}} : code_.call_site(stack(record, host_stack));
  }

  Actor actor(const json& record, bool is_launching) {
    Actor who;
    who.kernel = text(record, "kernel");
    who.block = coordinates(record, "block");
    who.thread = coordinates(record, "thread");
    who.call = text(record, "call");
    who.access = text(record, "access");
    who.size = number(record, "size");
    if (!who.kernel.empty()) {
      code_.place_thread(who, {{"", place(record, "at")}}, stack(record, "host"));
    } else {
      who.site = is_launching ? code_.launch_site(stack(record, "host"), who.call) : site(record, "at", "host");
    }
    return who;
  }

  ArrayFacts array(const json& record) {
    return {text(record, "name"),
            text(record, "memory"),
            static_cast<uint64_t>(number(record, "size")),
            number(record, "offset"),
            site(record, "allocated_at", "allocated"),
            site(record, "freed_at", "freed")};
  }

  // Many warps usually wait at few lines; the first at each line stands for the rest.
  void tell_deadlock(const json& record, Fault& fault) {
    std::vector<Place> shown;
    for (const json& wait : field(record, "waits")) {
      if (!fault.place.known()) fault.place = code_.locate(place(wait, "at"));
    }
    fault.add_headline(tr("emulator.deadlock", {{"kernel", printable(function_name(text(record, "kernel")))}}));
    for (const json& wait : field(record, "waits")) {
      const Place at = code_.locate(place(wait, "at"));
      if (shown.size() == kWaitsShown || std::find(shown.begin(), shown.end(), at) != shown.end()) continue;
      shown.push_back(at);
      const std::string sentence = tr_variant("emulator.wait-", text(wait, "on"),
                                              {{"block", coordinates(wait, "block")},
                                               {"warp", number(wait, "warp")},
                                               {"lanes", lane_list(number(wait, "lanes"))}});
      at == fault.place ? fault.add_detail(sentence) : fault.add_note(at, sentence);
    }
    fault.add_fix(tr("emulator.deadlock-fix"));
  }

  UserCode code_;
};

}  // namespace

EmulatorReport read_emulator_report(std::string_view records, const PathMapping& real_path, RunKind run) {
  RecordReader reader(real_path);
  EmulatorReport report;
  std::vector<Finding> findings;
  std::map<int64_t, size_t> index_of_id;
  std::optional<Fault> stop;
  for (const std::string_view line : split_lines(records)) {
    const json record = json::parse(line, nullptr, false);
    const std::string type = text(record, "record");
    if (type == "loaded") {
      report.loaded = true;
    } else if (type == "finding") {
      index_of_id[number(record, "id")] = findings.size();
      findings.push_back(reader.finding(record));
    } else if (type == "repeats" && index_of_id.contains(number(record, "id"))) {
      findings[index_of_id[number(record, "id")]].count = number(record, "count", 1);
    } else if (type == "unsupported" || type == "bad-binary" || type == "deadlock") {
      if (!stop) stop = reader.stop(record);
    } else if (type == "unfinished-work" || type == "timed") {
      const std::string hint = tr("emulator.hint-" + type);
      if (std::find(report.hints.begin(), report.hints.end(), hint) == report.hints.end()) report.hints.push_back(hint);
    }
  }
  report.faults = describe_findings(std::move(findings), run);
  if (stop) report.faults.push_back(*stop);
  return report;
}

}  // namespace runner
