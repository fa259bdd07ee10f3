"""Lesson 24's Makefile and CMakeLists.txt each build a shared library and a caller that run on the emulator."""

import json
import os
import shlex
import unittest
from pathlib import Path

from doc_sync.runs import Tools

ROOT = Path(__file__).resolve().parents[2]
RUNNER = Path(os.environ.get("RUNNER", ROOT / "build/bin/runner"))
RUN = f"{shlex.quote(str(RUNNER))} run --on cpu"
EXPECTED = json.loads((ROOT / "lessons/24-cpp-project/lesson.json").read_bytes())["output"]["lines"]

RETRY = """#include "smooth.h"
int main() {
  float x = 1;
  return smooth(&x, &x, 1ULL << 40, 1) != 0 && smooth(&x, &x, 1, 1) == 0 ? 0 : 1;
}"""


class Builds(unittest.TestCase):
    def assert_builds(self, command, folder, *afterwards):
        run = f"{RUN} {folder}/caller"
        exports = f"nm -D --defined-only {folder}/libsmooth.so"
        needs = f"readelf -d {folder}/caller"
        outcome = Tools(ROOT, RUNNER).run_commands("24", None, (command, run, exports, needs, *afterwards))
        text = "\n".join(outcome.lines)
        self.assertFalse(outcome.failed, text)
        self.assertEqual([line for line in outcome.lines if line.startswith(("PASS", "FAIL"))], EXPECTED, text)
        self.assertEqual([line.split()[-1] for line in outcome.lines if " T " in line], ["smooth", "smooth_error_text"])
        self.assertRegex(text, r"NEEDED.*libsmooth\.so")
        self.assertNotRegex(text, r"NEEDED.*cuda")

    def test_make_and_a_call_after_one_that_ran_out_of_memory(self):
        retry = f"echo {shlex.quote(RETRY)} > main.cpp && make EMULATOR=1 && {RUN} ./caller"
        self.assert_builds("make EMULATOR=1", ".", retry)

    def test_cmake(self):
        options = "-G Ninja -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared"
        self.assert_builds(f"cmake -S . -B build {options} && cmake --build build -j1", "build")
