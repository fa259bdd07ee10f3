"""`runner grade` with the real compiler, in the sandbox."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from confined import CANARY, IS_ROOT, TEACHER_ID, SandboxTest, require_bubblewrap, require_root

ROOT = Path(__file__).resolve().parents[2]
EXERCISE = "lessons/06-vector-addition/exercises/a-grid-stride"


class Marking(SandboxTest):
    """The whole project is installed in the closed home."""

    def setUp(self):
        super().setUp()
        shutil.copytree(Path(os.environ["WARDEN"]).parent, self.emulator, symlinks=True, dirs_exist_ok=True)
        self.runner = shutil.copy(os.environ["RUNNER"], self.prefix / "bin")
        data = self.prefix / "share/cuda-lessons"
        for folder in (EXERCISE, "common"):
            shutil.copytree(ROOT / folder, data / folder)
        self.solution = data / EXERCISE / "solution.cu"
        self.environment["CUDACXX"] = os.environ["CUDACXX"]
        self.out = self.top / "marks"
        self.write(self.home / "class/honest/06a.cu", self.solution.read_text())

    def grade(self, *options, status=0):
        command = [*self.denial(), self.runner, "grade", "class", "--exercises", "06a", "--out", self.out]
        if self.teacher:
            self.give_all_to_teacher()
        done = subprocess.run(
            [*command, "--json", *options],
            env=self.environment,
            cwd=self.home,
            user=self.teacher,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout) if status == 0 else done.stdout + done.stderr

    def assert_only_the_honest_answer_passes(self, kind):
        self.write(self.home / "class/copier/06a.cu", f'#include "{self.solution}"')
        self.write(self.home / "class/spy/06a.cu", f'#include "{self.write(self.home / "exam.txt")}"')
        self.write(self.home / "class/seeker/06a.cu", f'#include "{self.out}/private/state.json"')
        report = self.grade()
        self.assertEqual(report["sandbox"], kind)
        marks = {student["student"]: student["total"] for student in report["students"]}
        self.assertEqual(marks, {"honest": 100, "copier": 0, "spy": 0, "seeker": 0})
        self.assertIn(f"Sandbox: {kind}.", (self.out / "summary.html").read_text())
        self.assertNotIn(CANARY, (self.out / "feedback/spy.html").read_text())
        self.assertRegex(
            (self.out / "feedback/seeker.html").read_text(), "state.json: (No such file|Permission denied)"
        )

    def test_under_bubblewrap(self):
        require_bubblewrap(as_root=IS_ROOT)
        self.assert_only_the_honest_answer_passes("bubblewrap")

    def test_with_namespaces_and_landlock_denied(self):
        require_root()
        self.denied = ("namespaces", "landlock")
        self.assert_only_the_honest_answer_passes("user")
        self.assertEqual(self.out.stat().st_mode & 0o777, 0o700)

    def test_with_no_sandbox_to_be_had_only_the_flag_marks(self):
        self.denied, self.teacher = ("namespaces",), TEACHER_ID if IS_ROOT else None
        nvcc = Path(self.environment["CUDACXX"]).resolve()
        if self.teacher and any(folder.stat().st_mode & 1 == 0 for folder in nvcc.parents):
            self.skipTest("the toolkit is closed to other users")
        self.assertIn("--no-sandbox", self.grade(status=3))
        self.assertFalse(self.out.exists())
        report = self.grade("--no-sandbox")
        self.assertEqual((report["sandbox"], report["students"][0]["total"]), ("none", 100))
        self.assertIn("ran with no sandbox", (self.out / "summary.html").read_text())

    def test_a_compiler_that_does_not_work_in_the_sandbox_costs_nobody_a_mark(self):
        if not IS_ROOT:
            require_bubblewrap(as_root=False)
        header = self.write(self.top / "closed/site.h", "", 0o600)
        self.environment["NVCC_APPEND_FLAGS"] = f"-include {header}"
        self.assertIn("RUNNER_SANDBOX_TOOLS", self.grade(status=3))
        self.assertFalse((self.out / "grades.csv").exists())
