"""`cmake --install` of the real build, whose folder ctest passes in BUILD_DIR."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from fake_machine import PROJECT


def files_under(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__"]
    return {path.relative_to(folder): path.read_bytes() for path in files}


class InstalledRunner(unittest.TestCase):
    def test_it_works_on_its_own_after_being_moved(self):
        with tempfile.TemporaryDirectory() as folder:
            first, prefix = Path(folder, "first"), Path(folder, "装 好的")
            subprocess.run(["cmake", "--install", os.environ["BUILD_DIR"], "--prefix", first], check=True)
            first.rename(prefix)
            self.assertEqual([path for path in prefix.rglob("*") if not path.resolve().is_relative_to(folder)], [])

            def runner(*arguments):
                environment = os.environ | {"XDG_CACHE_HOME": f"{folder}/cache", "RUNNER_LANG": "en"}
                command = [prefix / "bin/runner", *arguments]
                result = subprocess.run(command, env=environment, cwd=folder, capture_output=True, encoding="utf-8")
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                return result.stdout

            lessons = json.loads(runner("list", "--json"))["lessons"]
            self.assertEqual(len(lessons), len(list(PROJECT.glob("lessons/*/lesson.json"))))
            # Other tests run every lesson and exercise from the checkout, so equal files will do here.
            for part in ("lessons", "common", "docs"):
                expected = files_under(PROJECT / part)
                expected.pop(Path("CMakeLists.txt"), None)
                installed = files_under(prefix / "share/cuda-lessons" / part)
                self.assertEqual([name for name in expected if installed.get(name) != expected[name]], [])
            self.assertIn("__global__", runner("show", "02", "--lang", "zh"))
            if not os.environ.get("CUDACXX"):
                self.skipTest("running a lesson needs nvcc")
            results = json.loads(runner("check", "03", "04", "06", "--on", "cpu", "--json"))["results"]
            self.assertEqual([result["status"] for result in results], ["pass"] * 3)
            for exercise in ("03a", "06a"):
                answer = Path(folder, f"{exercise}.cu")
                answer.write_text(runner("solution", exercise), encoding="utf-8")
                reply = json.loads(runner("check", exercise, "--answer", answer, "--on", "cpu", "--json"))
                self.assertEqual(reply["results"][0]["status"], "pass")
