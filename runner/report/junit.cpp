#include "report/junit.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "text/markup.hpp"
#include "text/unicode.hpp"

namespace runner::junit {
namespace {

// Common parsers refuse a text of more than 10 MB.
constexpr size_t kLongestText = 64 << 10;

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + escape_markup(printable(value, 1000)) + "\"";
}

// Of a long one, the start and the end.
std::string content(const std::string& text) {
  constexpr size_t kHalf = kLongestText / 2;
  const std::string kept =
      text.size() <= kLongestText ? text : text.substr(0, kHalf) + "\n[…]\n" + text.substr(text.size() - kHalf);
  return escape_markup(replace_all(kept, "\r\n", "\n"));
}

std::string element(const std::string& tag, const std::string& attributes, const std::string& inside) {
  return "<" + tag + attributes + ">" + inside + "</" + tag + ">\n";
}

std::string totals(const std::vector<Result>& results) {
  const auto count = [&results](Result result) { return std::to_string(std::ranges::count(results, result)); };
  return attribute("tests", std::to_string(results.size())) + attribute("failures", count(Result::kFailed)) +
         attribute("errors", count(Result::kNotChecked)) + attribute("skipped", count(Result::kSkipped));
}

std::string case_element(const std::string& suite, const Case& test) {
  std::string inside, properties;
  for (const auto& [name, value] : test.properties) {
    properties += element("property", attribute("name", name) + attribute("value", value), "");
  }
  if (!properties.empty()) inside += element("properties", "", properties);
  const std::string summary = attribute("message", test.message.substr(0, test.message.find('\n')));
  if (test.result == Result::kSkipped) {
    inside += element("skipped", summary, content(test.message));
  } else if (test.result != Result::kPassed) {
    inside += element(test.result == Result::kFailed ? "failure" : "error", summary + attribute("type", test.type),
                      content(test.message));
  }
  if (!test.output.empty()) inside += element("system-out", "", content(test.output));
  if (!test.error_output.empty()) inside += element("system-err", "", content(test.error_output));
  const std::string time = test.seconds ? attribute("time", std::to_string(*test.seconds)) : "";
  return element("testcase", attribute("classname", suite) + attribute("name", test.name) + time, inside);
}

}  // namespace

Report::Report(fs::path file) : file_(std::move(file)) {
  // `check --junit main.cu` is an easy slip.
  const std::string start = read_file(file_, 5).value_or("");
  if (!file_.has_filename() || is_folder(file_) || (!start.empty() && start != "<?xml")) {
    throw Error(kExitUsage, "usage.bad-junit-file", {{"path", printable(file_.string())}});
  }
  file_ = fs::absolute(file_);
}

void Report::add_suite(const std::string& name, const std::vector<Case>& cases) {
  if (cases.empty()) return;
  std::string inside = "\n";
  std::vector<Result> results;
  for (const Case& test : cases) {
    inside += case_element(name, test);
    results.push_back(test.result);
  }
  suites_ += element("testsuite", attribute("name", name) + totals(results), inside);
  results_.insert(results_.end(), results.begin(), results.end());
}

void Report::write() const {
  fs::create_directories(file_.parent_path());
  write_file(file_,
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + element("testsuites", totals(results_), "\n" + suites_));
}

}  // namespace runner::junit
