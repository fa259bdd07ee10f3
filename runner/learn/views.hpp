#pragma once

#include "learn/desk.hpp"

// What the screens of `learn` say. Every line has been through `fit_to_width`.
namespace runner {

// The task, the hints so far, and the last verdict, one below the other.
struct ExerciseBody {
  Lines lines;
  size_t last_hint = 0;  // where these start
  size_t verdict = 0;
};

ExerciseBody exercise_body(const Desk& desk, int width);
// One sentence on how things stand, and what to do next.
StyledText exercise_status(const Desk& desk);

struct ListBody {
  Lines lines;
  size_t selected = 0;  // its line
};

ListBody list_body(const Desk& desk, size_t selected, int width);

}  // namespace runner
