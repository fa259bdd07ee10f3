#include "workspace/presentation.hpp"

#include "course/lesson_page.hpp"

namespace runner {
namespace {

Style stage_style(Stage stage) {
  return stage == Stage::kPassed ? Style::kGood : stage == Stage::kNew ? Style::kDim : Style::kWarning;
}

}  // namespace

const Lesson* lesson_of(const Exercise& exercise, const std::vector<Lesson>& course) {
  for (const Lesson& lesson : course) {
    if (lesson.id == exercise.lesson) return &lesson;
  }
  return nullptr;
}

Lines task_lines(const Exercise& exercise, const std::vector<Lesson>& course, int width) {
  return render_page(exercise.task.text(), exercise.folder, course, width);
}

Lines hint_lines(const Exercise& exercise, size_t index, const std::vector<Lesson>& course, int width) {
  Lines lines = render_page(exercise.hints.at(index).text(), exercise.folder, course, width);
  const std::string heading = tr("workspace.hint-heading", {{"number", index + 1}, {"total", kHintCount}});
  lines.insert(lines.begin(), StyledText{{heading, Style::kWarning}});
  return lines;
}

Span stage_mark(Stage stage) {
  return {stage == Stage::kPassed ? "✓" : stage == Stage::kNew ? " " : "*", stage_style(stage)};
}

Span stage_word(Stage stage) {
  return {stage == Stage::kNew ? "" : tr(std::string("workspace.stage-") + stage_name(stage)), stage_style(stage)};
}

Span type_word(const Exercise& exercise) {
  return {tr(std::string("workspace.type-") + type_name(exercise.type)), Style::kDim};
}

std::string reset_message(const Exercise& exercise, const std::optional<fs::path>& copy) {
  const Placeholder file("file", exercise.file_name());
  return copy ? tr("workspace.reset-kept", {file, {"copy", display_path(*copy)}}) : tr("workspace.reset-done", {file});
}

}  // namespace runner
