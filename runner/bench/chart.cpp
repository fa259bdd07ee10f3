#include "bench/chart.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "bench/wording.hpp"
#include "text/markup.hpp"
#include "text/unicode.hpp"

namespace runner::bench {
namespace {

constexpr int kWidth = 720;
constexpr int kMargin = 16;
constexpr int kRowHeight = 24;
constexpr int kBarsLeft = 160;
constexpr int kLongestBar = 390;

class Chart {
 public:
  void add(const Race& race) {
    y_ += kRowHeight + 4;
    label(kMargin, race_title(race), R"( font-weight="bold" font-size="15")");
    y_ += 4;
    const int top = y_ + 4;
    const std::vector<Bar> bars = bars_of(race);
    for (const Bar& bar : bars) {
      y_ += kRowHeight;
      label(kBarsLeft - 8, bar.name, R"( text-anchor="end")");
      body_ += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="16" fill="{}"/>)", kBarsLeft, y_ - 13,
                           std::max(1.0, bar.length * kLongestBar), bar.is_peer ? "#8c959f" : "#0969da") +
               "\n";
      label(kBarsLeft + kLongestBar + 60, format_share(bar.share), R"( text-anchor="end" font-weight="bold")");
      label(kWidth - kMargin, format_measure(bar.ms.median) + " ms", R"( text-anchor="end")");
    }
    body_ += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#1f2328" stroke-dasharray="3 3"/>)",
                         kBarsLeft + bars.back().length * kLongestBar, top, y_ + 8) +
             "\n";
    y_ += 12;
  }

  // The background is painted, so that the text can be read on a dark page too.
  std::string finish(const std::string& caption) {
    y_ += kRowHeight;
    label(kMargin, caption, R"( fill="#59636e" font-size="12")");
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
        "font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2328\">\n<title>{2}</title>\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
        kWidth, y_ + kMargin, escape_markup(caption), body_);
  }

 private:
  void label(int x, const std::string& text, const char* attributes) {
    body_ += fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y_, attributes, escape_markup(text));
  }

  std::string body_;
  int y_ = 0;  // the baseline of the last line of text
};

[[noreturn]] void reject(int exit_code, const fs::path& path, std::error_code reason) {
  throw Error(exit_code, "bench.chart-unwritable", {{"file", printable(path.string())}, {"reason", reason.message()}});
}

}  // namespace

void check_chart_path(const fs::path& path) {
  // `bench --svg 16` must not write a file named 16, nor `--svg main.cu` cost the user their source.
  if (fold(path.extension().string()) != ".svg" || is_folder(path)) {
    throw Error(kExitUsage, "bench.chart-name", {{"file", printable(path.string())}});
  }
  if (!is_folder(fs::absolute(path).parent_path())) {
    reject(kExitUsage, path, std::make_error_code(std::errc::no_such_file_or_directory));
  }
}

void write_chart(const Measurements& measurements, const fs::path& path) {
  Chart chart;
  for (const Race& race : measurements.races) chart.add(race);
  try {
    write_file_atomically(fs::absolute(path),
                          chart.finish(tr("bench.chart-caption", {{"card", card_line(measurements)}})));
  } catch (const fs::filesystem_error& error) {
    reject(kExitFailure, path, error.code());
  }
}

}  // namespace runner::bench
