#include "fixture.hpp"

class Needs : public RunnerTest {
 protected:
  Needs() {
    add_lesson("25-links", "echo linked", R"("libraries": ["cublas"])");
    add_lesson(
        "29-torch", "echo kernels",
        R"("output": {"lines": ["kernels"]}, "pytorch": {"script": "check.py", "output": {"lines": ["whole"]}})");
    root.write("data/lessons/29-torch/check.py", "echo whole; echo home=$CUDA_HOME");
  }

  // Answers the runner's question about PyTorch with `probe`, and runs scripts with the shell.
  void add_gpu_and_python(const std::string& probe) {
    environment["STAND_IN_INIT"] = "0";
    root.write_program("cuda/bin/python3", "#!/bin/sh\nif [ \"$1\" = -c ]; then " + probe + "; else . \"$2\"; fi\n");
  }

  void expect_skipped(const std::string& id, const Words& commands, const std::string& reason) const {
    for (const std::string& command : commands) {
      const Finished result = runner({command, id});
      EXPECT_EQ(result.status, 3) << command;
      EXPECT_THAT(result.out + result.err, HasSubstr(reason)) << command;
    }
  }
};

TEST_F(Needs, EveryCommandSkipsALessonWhoseLibraryIsMissing) {
  expect_skipped("25", {"check", "run", "build", "sanitize", "profile"}, "needs cuBLAS");
  EXPECT_THAT(nvcc_calls(), Not(HasSubstr("main.cu")));
  EXPECT_THAT(runner({"check", "25"}).out, HasSubstr("libcublas-dev"));
  EXPECT_EQ(json::parse(runner({"run", "25", "--json"}).out).at("status"), "skip");
  const Finished built = runner({"build", "00", "25", "--json"});
  EXPECT_EQ(built.status, 0);
  EXPECT_EQ(json::parse(built.out).at("results").at(1).at("status"), "skip");
  EXPECT_THAT(runner({"check", "--all"}).out, HasSubstr("2 of 4 passed on the emulator (0 failed, 2 skipped)"));

  root.write("cuda/include/cublas_v2.h", "");
  EXPECT_EQ(runner({"check", "25"}).status, 0);
}

TEST_F(Needs, AnEmulatorWithoutOpenBlasSkipsButHidesNoFailure) {
  const std::string stop = R"(echo '{"record": "bad-binary", "problem": "no-blas"}' >"$CUDA_EMULATOR_REPORT"; exit 70)";
  add_lesson("07-stops", stop);
  expect_skipped("07", {"check", "sanitize"}, "needs OpenBLAS");
  add_lesson("08-fails-first", "echo FAIL sort; " + stop);
  EXPECT_EQ(runner({"check", "08"}).status, 1);
}

TEST_F(Needs, OnTheEmulatorOnlyThePytorchLessonsKernelsRun) {
  expect_skipped("29", {"check", "run"}, "cannot run on the emulator");
  const Finished sanitized = runner({"sanitize", "29"});
  EXPECT_EQ(sanitized.status, 0);
  EXPECT_THAT(sanitized.out, HasSubstr("kernels"));
}

TEST_F(Needs, EachGapInPytorchHasItsOwnReason) {
  const std::vector<std::pair<std::string, std::string>> gaps = {{"echo absent", "pip install torch"},
                                                                 {"echo cpu-only None", "without CUDA"},
                                                                 {"echo no-gpu 13.0", "does not see the GPU"},
                                                                 {"echo no-ninja 13.0", "install ninja"},
                                                                 {"echo ready 12.8", "CUDA 12.8, and nvcc is 13.0"},
                                                                 {"echo bad ELF >&2; exit 1", "bad ELF"}};
  for (const auto& [probe, reason] : gaps) {
    add_gpu_and_python(probe);
    expect_skipped("29", {"check", "run"}, reason);
  }
  environment["RUNNER_PYTHON"] = "no-such-python";
  expect_skipped("29", {"check"}, "no Python was found");
}

TEST_F(Needs, WithPytorchTheScriptDecides) {
  add_gpu_and_python("echo a warning; echo ready 13.1");
  EXPECT_EQ(runner({"run", "29"}).out, "whole\nhome=" + (root / "cuda").string() + "\n");
  EXPECT_EQ(runner({"check", "29"}).status, 0);
  root.write("data/lessons/29-torch/check.py", "echo kernels");
  EXPECT_EQ(runner({"check", "29"}).status, 1);
  fs::remove(root / "data/lessons/29-torch/check.py");
  EXPECT_THAT(runner({"check", "29"}).out, HasSubstr("“pytorch.script”"));
}
