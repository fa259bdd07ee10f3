#pragma once

#include "course/course.hpp"
#include "terminal/styled_text.hpp"
#include "workspace/workspace.hpp"

// Exercises in words, the same in `learn` and in the single commands.
namespace runner {

// Null for an exercise whose lesson is not in the course.
const Lesson* lesson_of(const Exercise& exercise, const std::vector<Lesson>& course);

Lines task_lines(const Exercise& exercise, const std::vector<Lesson>& course, int width);
// `index` counts from 0.
Lines hint_lines(const Exercise& exercise, size_t index, const std::vector<Lesson>& course, int width);

// One column wide.
Span stage_mark(Stage stage);
// Empty for a new exercise.
Span stage_word(Stage stage);
Span type_word(const Exercise& exercise);

std::string reset_message(const Exercise& exercise, const std::optional<fs::path>& copy);

}  // namespace runner
