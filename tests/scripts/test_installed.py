"""`cmake --install` of the real build, whose folder ctest passes in BUILD_DIR."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from fake_machine import PROJECT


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
            for project_file in PROJECT.glob("lessons/*/CMakeLists.txt"):
                self.assertTrue((prefix / "share/cuda-lessons" / project_file.relative_to(PROJECT)).is_file())
            self.assertIn("__global__", runner("show", "02", "--lang", "zh"))
            if not os.environ.get("CUDACXX"):
                self.skipTest("running a lesson needs nvcc")
            results = json.loads(runner("check", "--all", "--on", "cpu", "--json"))["results"]
            self.assertEqual(len(results), len(lessons))
            for result in results:
                if result["status"] != "pass":
                    self.assertEqual(result["status"], "skip", result)
                    self.assertRegex(f"{result['id']} {result['message']}", "^25 .*cuBLAS|^29 .*PyTorch")
