"""A teacher's folder, with a course as `scaffold` writes it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

RUNNER = os.environ["RUNNER"]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class TeacherTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        self.environment = {**os.environ, "RUNNER_LANG": "en", "COLUMNS": "200"}
        self.course = self.root / '我的 "course"'
        self.lesson = self.course / "lessons/50-first-lesson"
        self.exercise = self.lesson / "exercises/a-squares"
        self.runner("scaffold", self.course)
        self.solution = (self.exercise / "solution.cu").read_text()

    def runner(self, *arguments, status=0, cwd=None):
        result = subprocess.run(
            [RUNNER, "--on", "cpu", *arguments],
            cwd=cwd or self.root,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def report(self, *arguments, **options):
        return json.loads(self.runner("--json", *arguments, **options).stdout)

    def error(self, *arguments, status=2, **options):
        return self.report(*arguments, status=status, **options)["error"]["id"]

    def exercise_ids(self, *arguments, **options):
        lessons = self.report("list", *arguments, **options)["lessons"]
        return [exercise["id"] for lesson in lessons for exercise in lesson["exercises"]]

    def write(self, path, text):
        path = self.root / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path
