#pragma once

#include "grading/request.hpp"
#include "grading/student.hpp"

namespace runner::grading {

struct Intake {
  Students students;
  Notes strays;  // about what is nobody's
};

// Reads the submissions, and keeps each answer's text in `work`. Throws Error if they hold no student.
Intake take_in(const Request& request, const fs::path& work);

}  // namespace runner::grading
