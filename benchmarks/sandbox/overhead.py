#!/usr/bin/env python3
"""Prints what each kind of sandbox costs for one process. Run it after scripts/test, as root to get every kind."""

import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
HELPERS = BUILD / "tests/sandbox"
RUNS = 100


def measure(denied: list[str], confined: bool) -> str:
    environment = os.environ | {"RUNNER_EMULATOR_DIR": str(BUILD / "lib/cuda-lessons/emulator")}
    with tempfile.TemporaryDirectory() as folder:
        command = [str(HELPERS / "deny"), *denied, "--", str(HELPERS / "launch_job"), "folder", folder]
        command += ["confined", str(int(confined)), "rehearsals", str(RUNS - 1), "--", "/bin/true"]
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic() - start
    if done.returncode != 0:
        return f"not available with {denied} denied"
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return f"{done.stdout.split()[0]:14} {1000 * cpu / RUNS:5.1f} ms of CPU {1000 * wall / RUNS:6.1f} ms in all"


if __name__ == "__main__":
    print(measure([], confined=False))
    for things in ([], ["namespaces"], ["namespaces", "landlock"]):
        print(measure(things, confined=True))
