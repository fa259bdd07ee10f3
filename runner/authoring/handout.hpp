#pragma once

#include "authoring/selection.hpp"
#include "workspace/templates.hpp"

// What students get of a course. Only what is known to be needed is taken, so a stray file cannot give anything away.
namespace runner::authoring {

// What a check needs, by its path in a course. Throws Error if the exercise is broken, or if one of those files holds
// its solution.
FileSet exercise_files(const Exercise& exercise);

struct Handout {
  FileSet files;
  std::vector<fs::path> left_out;  // relative to the course; hidden folders are not listed
};

// An exercise brings its lesson. Throws Error as above, and for a lesson that is broken or holds a solution.
Handout make_handout(const OwnCourse& course, const Selection& selection);

}  // namespace runner::authoring
