#include "gradescope/results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace runner::gradescope {
namespace {

constexpr size_t kLongestFeedback = 32 << 10;

double to_hundredths(double value) { return std::round(100 * value) / 100; }

}  // namespace

std::vector<ExerciseMark> unreached_marks(const std::vector<Exercise>& exercises) {
  std::vector<ExerciseMark> marks;
  marks.reserve(exercises.size());
  for (const Exercise& exercise : exercises) {
    marks.push_back({exercise.id + " " + exercise.title.text(), "unchecked", tr("gradescope.unchecked")});
  }
  return marks;
}

std::string results_text(const Assignment& assignment, const std::vector<ExerciseMark>& marks,
                         const grading::Notes& notes) {
  const double points_each = assignment.points / static_cast<double>(marks.size());
  double score = 0;
  nlohmann::json tests = nlohmann::json::array();
  for (const ExerciseMark& one : marks) {
    score += points_each * one.mark / 100;
    tests.push_back({{"name", one.name},
                     {"name_format", "text"},
                     {"score", to_hundredths(points_each * one.mark / 100)},
                     {"max_score", to_hundredths(points_each)},
                     {"status", one.code.empty() ? "passed" : "failed"},
                     {"output", one.feedback.substr(0, kLongestFeedback)},
                     {"output_format", "text"},
                     {"extra_data", {{"code", one.code}}}});
  }
  Strings about_files;
  for (const grading::Note& note : notes) {
    if (!note.is_minor() && !note.path.empty()) about_files.push_back(note.path + ": " + note.message);
  }
  const nlohmann::json results = {{"score", to_hundredths(score)},
                                  {"output", join(about_files, "\n")},
                                  {"output_format", "text"},
                                  {"stdout_visibility", "hidden"},
                                  {"tests", tests}};
  return results.dump(2, ' ', true, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace runner::gradescope
