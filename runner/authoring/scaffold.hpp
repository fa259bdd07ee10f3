#pragma once

#include "exercise/exercise.hpp"

// Starts an own course, or a lesson or an exercise in one, from templates/course/.
namespace runner::authoring {

struct Scaffolding {
  std::string id;  // of what was added
  std::vector<fs::path> files;
};

// `part` is 50-name for a lesson, or 50a-name for an exercise. If it is empty, the course must be new, and gets one of
// each. Throws Error, and has then written nothing.
Scaffolding scaffold(const fs::path& course, const std::string& part, ExerciseSort sort);

}  // namespace runner::authoring
