#pragma once

#include "cli/command.hpp"
#include "compile/request.hpp"
#include "course/course.hpp"

// The steps that commands share, from the command line to built programs.
namespace runner {

// A lesson, or the user's own files as one program.
struct Target {
  std::string id;  // the lesson's, or the first file as it was typed
  std::optional<Lesson> lesson;
  BuildRequest request;
  fs::path built_program{};   // if the user built it; `request` is then empty
  bool uses_pytorch = false;  // the lesson's script runs, and `request` is not built

  std::string label() const { return lesson ? lesson->id + "-" + lesson->name : id; }
  const ExpectedOutput* expected_output() const {
    return !lesson ? nullptr : uses_pytorch ? &lesson->pytorch_output : &lesson->output;
  }
};

// --rdc, -I, -D, -l and --nvcc-flag, followed by `others`.
OptionSpecs with_build_options(const OptionSpecs& others);

// What the operands or --all name, in order and each once. Throws Error if that is nothing.
std::vector<Target> select_targets(const Invocation& invocation);

}  // namespace runner
