#pragma once

#include "grading/folder.hpp"
#include "sandbox/sandbox.hpp"

namespace runner::grading {

// How answers are checked. Tests put a stand-in here.
struct Checker {
  std::string backend;  // "cpu" or "gpu"
  std::string nvcc;     // its version
  // Changes with anything, beside the answer and the seed, that could change a verdict.
  std::function<std::string(const Exercise&)> identity;
  // Checks all cases, on one core. Called from several threads at once.
  std::function<Record(const Exercise&, const fs::path& answer, uint64_t seed)> check;
  Confinement confinement = Confinement::kNone;
};

Checker real_checker(const Backend& backend, const Sandbox& sandbox, double wall_seconds);

}  // namespace runner::grading
