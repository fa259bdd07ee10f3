"""The checks that come before any timing, run on the emulator."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNNER = os.environ.get("RUNNER", ROOT / "build/bin/runner")


class Checks(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def run_program(self, *words):
        command = [RUNNER, "run", "--on", "cpu", "--json", "--timeout", "300", *words]
        variables = {**os.environ, "RUNNER_CACHE_DIR": str(self.scratch / "cache")}
        reply = json.loads(subprocess.run(command, capture_output=True, env=variables, check=False).stdout)
        self.assertEqual(reply["log"], "")
        return reply["exit_code"], [json.loads(line) for line in reply["stdout"].splitlines()]

    def test_every_step_agrees_with_its_peer(self):
        peers = self.scratch / "cub_peers.o"
        flags = ["-std=c++17", "-arch=compute_80", "--no-compress", "-c", "cub_peers.cu", "-o", peers]
        # Set-up leaves this link where nvcc refuses the system's own compiler.
        chosen = Path(os.environ.get("CUDAHOSTCXX") or ROOT / ".toolchain/choice/gpu/host/g++")
        flags += ["-ccbin", chosen] if chosen.is_file() else []
        subprocess.run([os.environ.get("CUDACXX", "nvcc"), *flags], cwd=ROOT / "common/bench", check=True)
        manifests = {path.parent: json.loads(path.read_bytes()) for path in ROOT.glob("lessons/*/lesson.json")}
        benches = {folder: manifest["bench"] for folder, manifest in manifests.items() if "bench" in manifest}
        self.assertGreaterEqual(len(benches), 4)
        for folder, bench in benches.items():
            if bench.get("peers") == "cublas":  # Not every toolkit has it; those steps are checked by their lessons.
                continue
            with self.subTest(folder.name):
                files = [folder / name for name in bench["sources"]] + ([peers] if "peers" in bench else [])
                status, records = self.run_program(*files, "--nvcc-flag=-Xcompiler=-Wall,-Wextra")
                self.assertEqual(status, 0)
                self.assertEqual({(record["type"], record["wrong"]) for record in records}, {("check", 0)})
                self.assertEqual(len({record["kernel"] for record in records}), len(list(folder.glob("step[0-9]*"))))

    def test_the_harness_finds_faults_and_fits_sizes(self):
        probe = Path(__file__).with_name("harness_probe.cu")
        for fault, wrong in (("short", 3), ("long", 2)):
            status, records = self.run_program(probe, "--", fault)
            self.assertEqual((status, [record["wrong"] for record in records]), (1, [0, wrong]))
        status, records = self.run_program(probe, "--", "none")
        self.assertEqual(status, 0)
        self.assertEqual(records[2:], [{"type": "reduced", "wanted": 256, "size": 64}, {"type": "size", "size": 64}])
        status, records = self.run_program(probe, "--", "huge")
        self.assertEqual((status, records[-1]["type"]), (77, "no-memory"))
