"""The benchmarks' table and charts are what docs/bench.json says."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import ROOT, RUNNER


def bench_figures(root, *arguments):
    command = [sys.executable, "-B", ROOT / "scripts/bench-figures", "--root", root, "--runner", RUNNER, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


class Figures(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        shutil.copytree(ROOT / "docs", self.root / "docs")
        self.saved = json.loads((ROOT / "docs/bench.json").read_bytes())

    def regenerate(self, *options):
        (self.root / "new.json").write_text(json.dumps(self.saved), encoding="utf-8")
        return bench_figures(self.root, self.root / "new.json", *options)

    def test_nothing_has_drifted(self):
        done = bench_figures(ROOT, "--check")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_slower_step_changes_table_and_chart(self):
        last = [row for row in self.saved["results"] if row["peer"] == "copy"][-1]
        last.update(ms=1.0, ms_quartiles=[1.0, 1.0], peer_ms=0.95, peer_ms_quartiles=[0.95, 0.95])
        drifted = self.regenerate("--check")
        self.assertEqual(drifted.returncode, 1)
        for name in ("en/gpu-benchmarks.md", "zh/gpu-benchmarks.md", "bench-16-en.svg", "bench-16-zh.svg"):
            self.assertIn(name, drifted.stderr)
        self.assertEqual(self.regenerate().returncode, 0)
        page = (self.root / "docs/en/gpu-benchmarks.md").read_text(encoding="utf-8")
        self.assertIn("| 95.0% | 90% | 98%, **not met** |", page)

    def test_a_failed_or_partial_run_replaces_nothing(self):
        self.saved["lessons"][0]["status"] = "fail"
        self.assertIn("Nothing was changed", self.regenerate().stderr)
        self.saved["lessons"][0]["status"] = "pass"
        self.saved["results"] = [row for row in self.saved["results"] if row["lesson"] != "16"]
        self.assertIn("bench-16-en.svg", self.regenerate().stderr)
        self.assertEqual((self.root / "docs/bench.json").read_bytes(), (ROOT / "docs/bench.json").read_bytes())
