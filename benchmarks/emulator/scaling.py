#!/usr/bin/env python3
"""Measures how much faster the emulator is on two cores than on one. Run it on an idle machine.

Each round runs a program on one thread, on two, and as two one-thread processes at once. What those processes gain
is the machine's own limit: they share nothing but its caches, memory and, on some, the halves of one core.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
GOAL = 1.7

Times = dict[str, float]


def build(name: str, folder: Path) -> Path:
    program = folder / name
    nvcc = os.environ.get("CUDACXX", "nvcc")
    flags = ["-O2", "-arch=compute_80", "-cudart=shared"]
    subprocess.run([nvcc, *flags, str(HERE / f"{name}.cu"), "-o", str(program)], check=True)
    return program


def wall_milliseconds(output: str) -> Times:
    if multiply := re.search(r"^kernel .* wall ([\d.]+) s", output, re.MULTILINE):
        return {"multiply": 1000 * float(multiply[1])}
    return {row.split()[0]: float(row.split()[-1]) for row in output.splitlines()[1:]}


def run_together(command: list[str], emulator: Path, threads: int, copies: int) -> Times:
    """The mean over the copies."""
    environment = os.environ | {"LD_LIBRARY_PATH": str(emulator), "CUDA_EMULATOR_THREADS": str(threads)}
    running = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(copies)]
    outputs = [process.communicate()[0] for process in running]
    if any(process.returncode != 0 for process in running):
        sys.exit(f"{command[0]} failed:\n{outputs[0]}")
    times = [wall_milliseconds(output) for output in outputs]
    return {kernel: statistics.mean(each[kernel] for each in times) for kernel in times[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--emulator", type=Path, default=HERE.parents[1] / "build/lib/cuda-lessons/emulator")
    parser.add_argument("--rounds", type=int, default=7)
    kinds = ["multiply", "streaming", "divergent", "atomic", "shuffle"]
    parser.add_argument("--kernels", nargs="+", choices=kinds, default=kinds)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not (options.emulator / "libcudart.so.13").exists():
        parser.error(f"{options.emulator} has no emulator: build the project, or name its folder with --emulator")

    print(f"Wall milliseconds and gains, as medians of {options.rounds} rounds. The goal is a gain of {GOAL}.")
    print(f"{'kernel':10} {'one core':>9} {'two cores':>9} {'gain':>5} {'its range':>10} {'two processes':>14}")
    with tempfile.TemporaryDirectory() as folder:
        multiply, others = build("tiled_matmul", Path(folder)), build("kernels", Path(folder))
        for kernel in options.kernels:
            command = [str(multiply)] if kernel == "multiply" else [str(others), kernel]
            columns: dict[str, list[float]] = defaultdict(list)
            for _ in range(options.rounds):
                one, two, pair = (
                    run_together(command, options.emulator.resolve(), threads, copies)[kernel]
                    for threads, copies in [(1, 1), (2, 1), (1, 2)]
                )
                for name, value in {"one": one, "two": two, "gain": one / two, "limit": 2 * one / pair}.items():
                    columns[name].append(value)
            one, two, gain, limit = map(statistics.median, columns.values())
            spread = f"{min(columns['gain']):.2f}-{max(columns['gain']):.2f}"
            print(f"{kernel:10} {one:9.1f} {two:9.1f} {gain:5.2f} {spread:>10} {limit:14.2f}", flush=True)


if __name__ == "__main__":
    main()
