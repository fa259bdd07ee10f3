import re

from fake_machine import PROJECT, MachineTest

FILES = {
    "runner/a b.cpp": "",
    "runner/a.hpp": "",
    "lessons/00/main.cu": "",
    "tests/runner/a_test.cpp": "",
    "tests/emulator/cases/copied.cu": "",
    "scripts/tool": "#!/usr/bin/env python3",
    "scripts/other": "#!/usr/bin/env bash",
    "tests/test_a.py": "",
    "README.md": "#!/bin/sh",
}


class Lint(MachineTest):
    def setUp(self):
        super().setUp()
        self.add_build_tools()
        self.add("logged", at="usr/bin/python3")
        self.add("logged", at=self.toolchain / "linters/bin/ruff")
        tools = (PROJECT / "scripts/setup/python_tools.sh").read_text()
        pinned = re.search(r"^python_linters=\((.*)\)", tools, re.M)[1]
        self.write(self.toolchain / "linters/versions", pinned)
        self.files = [str(self.write(self.checkout / name, text)) for name, text in FILES.items()]

    def given_to(self, program):
        return {name for name in FILES for call in self.calls(program) if name in call}

    def test_each_file_reaches_its_tools(self):
        self.run_script(*self.files, script="scripts/lint")
        host = {"runner/a b.cpp", "tests/runner/a_test.cpp"}
        self.assertEqual(self.given_to("clang-tidy"), host)
        self.assertEqual(self.given_to("clang-format"), host | {"runner/a.hpp", "lessons/00/main.cu"})
        self.assertEqual(self.given_to("shellcheck"), {"scripts/other"})
        self.assertEqual(self.given_to("ruff"), {"scripts/tool", "tests/test_a.py"})
        self.assertEqual(self.given_to("python3"), {"scripts/tool"})

    def test_any_tool_fails_the_run_and_the_others_still_report(self):
        for program in ("clang-format", "clang-tidy", "shellcheck", "ruff", "python3"):
            with self.subTest(program):
                self.write(f"fail-{program}")
                result = self.run_script(*self.files, script="scripts/lint", status=1)
                self.assertIn("told to fail", result.stdout + result.stderr)
                self.the_call("python3")
                self.remove(f"fail-{program}")

    def test_a_mistyped_file_is_no_pass(self):
        self.assertIn("no file nope.cpp", self.run_script("nope.cpp", script="scripts/lint", status=2).stderr)
