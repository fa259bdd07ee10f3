#include "bench/terminal_report.hpp"

#include <algorithm>
#include <cmath>

#include "bench/wording.hpp"
#include "terminal/table.hpp"
#include "text/messages.hpp"

namespace runner::bench {
namespace {

constexpr int kWidthOfNumbers = 64;
constexpr int kShortestScale = 8;
constexpr int kLongestScale = 40;

void add_lines(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

std::string drawn(const Bar& bar, int scale) {
  const auto cells = static_cast<int>(std::lround(bar.length * scale));
  return cells == 0 ? "▏" : repeat(bar.is_peer ? "░" : "█", cells);
}

Lines race_table(const Race& race, int width) {
  Table table;
  table.indent = 2;
  table.alignments.assign(7, Alignment::kRight);
  table.alignments.front() = table.alignments.back() = Alignment::kLeft;
  const auto add_row = [&table](const Strings& cells, Style style) {
    auto& row = table.rows.emplace_back();
    for (const std::string& cell : cells) row.push_back({{cell, style}});
  };
  add_row({tr("bench.column-step"), "ms", tr("bench.column-spread"), race.unit, tr("bench.column-limit"),
           tr("bench.column-peer"), ""},
          Style::kDim);
  for (const Bar& bar : bars_of(race)) {
    const double spread = (bar.ms.upper_quartile - bar.ms.lower_quartile) / 2 / bar.ms.median;
    add_row({bar.name, format_measure(bar.ms.median), "±" + format_share(spread), format_measure(race.rate(bar.ms)),
             race.limit > 0 ? format_share(race.rate(bar.ms) / race.limit) : "?", format_share(bar.share),
             drawn(bar, std::clamp(width - kWidthOfNumbers, kShortestScale, kLongestScale))},
            bar.is_peer ? Style::kBold : Style::kPlain);
  }
  return lay_out(table, width);
}

}  // namespace

Lines lesson_report(const Measurements& measurements, const LessonOutcome& lesson, int width) {
  Lines lines;
  for (const Race& race : measurements.races) {
    if (race.lesson != lesson.id) continue;
    if (!lines.empty()) lines.emplace_back();
    add_lines(lines, wrap({{lesson.id + "  " + race_title(race), Style::kHeading}}, width));
    add_lines(lines, race_table(race, width));
  }
  if (lesson.status != "pass") {
    const Span label =
        lesson.status == "skip" ? Span{tr("check.skip"), Style::kWarning} : Span{tr("check.fail"), Style::kBad};
    add_lines(lines, wrap({label, {"  " + lesson.id + "  " + lesson.message}}, width));
  }
  for (const Remark& remark : measurements.remarks) {
    if (remark.lesson == lesson.id) add_lines(lines, wrap({{remark_text(remark), Style::kWarning}}, width));
  }
  lines.emplace_back();
  return lines;
}

Lines legend(const Measurements& measurements, int width) {
  Lines lines = wrap({{card_line(measurements), Style::kBold}}, width);
  if (!measurements.races.empty()) add_lines(lines, wrap({{tr("bench.legend"), Style::kDim}}, width));
  return lines;
}

}  // namespace runner::bench
