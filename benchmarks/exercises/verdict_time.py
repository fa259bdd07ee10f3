#!/usr/bin/env python3
"""Times `runner check` on exercises' solutions, beside their own compiles and one full nvcc build.

Usage: benchmarks/exercises/verdict_time.py [RUNNER] [EXERCISE...]
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 5
NVCC = [os.environ.get("CUDACXX", "nvcc"), "-std=c++17", "-arch=sm_80", f"-I{ROOT / 'common'}"]

Command = list[str]
# The commands of one step run in parallel, and the steps one after another.
Steps = list[list[Command]]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_steps(steps: Steps, folder: Path) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), children_cpu_seconds()
    for step in steps:
        quiet = subprocess.DEVNULL
        for process in [subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) for command in step]:
            if process.wait() != 0:
                sys.exit(f"Failed: {process.args!r}")
    return time.perf_counter() - wall, children_cpu_seconds() - cpu


def kernel_steps(nvcc: Command, folder: Path) -> dict[str, Steps]:
    (folder / "whole.cu").write_text('#include "answer.cu"\nint main() {}\n')
    device_code = [*nvcc, "-fatbin", "answer.cu"]
    return {
        "own compiles": [[[*device_code, "-G", "-o", "debug"], [*device_code, "-lineinfo", "-o", "optimised"]]],
        "full build": [[[*nvcc, "whole.cu", "-o", "whole"]]],
    }


def program_steps(nvcc: Command, exercise: Path, folder: Path) -> dict[str, Steps]:
    separate = "rdc = true" in (exercise / "exercise.toml").read_text(encoding="utf-8")
    nvcc = [*nvcc, "-G", "-g", "-cudart=shared", f"-I{ROOT / 'harness/include'}", *(["-rdc=true"] if separate else [])]
    trusted = [*exercise.glob("driver.c*"), *exercise.glob("support/*.cu"), *exercise.glob("support/*.cpp")]
    time_steps([[[*nvcc, "-c", str(source)] for source in trusted]], folder)
    link = [*nvcc, "answer.o", *(f"{source.stem}.o" for source in trusted), *([] if separate else ["--no-device-link"])]
    return {"own compiles": [[[*nvcc, "-c", "answer.cu"]], [link]]}


def measure(runner: str, exercise_id: str, folder: Path) -> None:
    [exercise] = ROOT.glob(f"lessons/{exercise_id[:-1]}-*/exercises/{exercise_id[-1]}-*")
    shutil.copy(exercise / "solution.cu", folder / "answer.cu")
    nvcc = [*NVCC, f"-I{exercise / 'support'}"]
    ways: dict[str, Steps] = {"check": [[[runner, "check", exercise_id, "--answer", "answer.cu", "--on", "cpu"]]]}
    ways |= program_steps(nvcc, exercise, folder) if any(exercise.glob("driver.c*")) else kernel_steps(nvcc, folder)
    time_steps(ways["check"], folder)  # The first check also compiles the judge and the driver.
    # In turns, so that a change of load falls on all alike.
    rounds = [{name: time_steps(steps, folder) for name, steps in ways.items()} for _ in range(ROUNDS)]
    for name in ways:
        wall, cpu = (statistics.median(times[name][i] for times in rounds) for i in (0, 1))
        print(f"{exercise_id}  {name:13} {wall:6.2f} s  {cpu:6.2f} CPU s", flush=True)


def main() -> None:
    runner = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build/bin/runner"
    for exercise_id in sys.argv[2:] or ["06a", "15a", "04a"]:
        with tempfile.TemporaryDirectory() as folder:
            measure(str(runner), exercise_id, Path(folder))


if __name__ == "__main__":
    main()
