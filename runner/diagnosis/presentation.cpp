#include "diagnosis/presentation.hpp"

#include <nlohmann/json.hpp>

#include "diagnosis/fault_catalogue.hpp"
#include "system/layout.hpp"
#include "terminal/console.hpp"

namespace runner {
namespace {

fs::path page_path(const std::string& page) { return resolved(data_folder() / "docs" / language_code() / page); }

std::string page_title(const std::string& page) {
  const std::string text = read_file(page_path(page)).value_or("");
  return text.starts_with("# ") ? std::string(split_lines(text).front().substr(2)) : page;
}

// A command for a lesson, a path for a guide.
std::string how_to_read(const std::string& page) {
  if (!page.starts_with("lessons/")) return display_path(page_path(page));
  return tr("explain.show-lesson", {{"id", split(page, "/-").at(1)}});
}

StyledText labelled(const std::string& label, std::string_view text) {
  StyledText line = {{label, Style::kBold}};
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const size_t end = is_code ? std::min(text.find('`', 1), text.size() - 1) + 1 : text.find('`');
    add(line, text.substr(0, end), is_code ? Style::kCode : Style::kPlain);
    text.remove_prefix(std::min(end, text.size()));
  }
  return line;
}

}  // namespace

Lines diagnosis_lines(const std::vector<Diagnosis>& diagnoses, int width) {
  Lines lines;
  for (const Diagnosis& diagnosis : diagnoses) {
    if (!lines.empty()) lines.emplace_back();
    const bool is_first = &diagnosis == &diagnoses.front();
    lines.push_back({{is_first ? diagnosis.title : tr("explain.also", {{"title", diagnosis.title}}), Style::kHeading}});
    const std::string seen =
        tr("explain.seen", {{"number", diagnosis.evidence.number}, {"text", diagnosis.evidence.text}});
    lines.push_back({{"  " + seen, Style::kDim}});
    for (const StyledText& paragraph :
         {labelled(tr("explain.cause"), diagnosis.cause), labelled(tr("explain.fix"), diagnosis.fix)}) {
      for (const StyledText& wrapped : wrap(paragraph, width - 2)) add(lines.emplace_back(1, Span{"  "}), wrapped);
    }
    lines.push_back(labelled("  " + tr("explain.read"), how_to_read(diagnosis.page)));
  }
  return lines;
}

void print_diagnoses(Stream stream, const std::vector<Diagnosis>& diagnoses) {
  const Lines lines = diagnosis_lines(diagnoses, console::width(stream, console::kUnlimitedWidth));
  if (stream == Stream::kOutput) return console::print(lines);
  if (!lines.empty()) console::note(StyledText());
  for (const StyledText& line : lines) console::note(line);
}

nlohmann::json diagnoses_json(const std::vector<Diagnosis>& diagnoses) {
  nlohmann::json matches = nlohmann::json::array();
  for (const Diagnosis& diagnosis : diagnoses) {
    matches.push_back({{"id", diagnosis.id},
                       {"title", diagnosis.title},
                       {"cause", diagnosis.cause},
                       {"fix", diagnosis.fix},
                       {"page", page_path(diagnosis.page).string()},
                       {"line", diagnosis.evidence.number},
                       {"text", diagnosis.evidence.text}});
  }
  return matches;
}

std::string troubleshooting_page() {
  std::string page = tr("explain.page-start");
  std::string topic;
  for (const FaultKind& kind : fault_catalogue().kinds) {
    if (kind.topic != topic) page += tr("explain.page-topic", {{"title", tr("explain.topic-" + kind.topic)}});
    topic = kind.topic;
    page += tr("explain.page-entry", {{"title", kind.title.text()},
                                      {"sample", kind.sample},
                                      {"cause", kind.cause.text()},
                                      {"fix", replace_all(kind.fix.text(), "{runner}", "scripts/runner")},
                                      {"page_title", page_title(kind.page)},
                                      {"page", kind.page}});
  }
  return page;
}

}  // namespace runner
