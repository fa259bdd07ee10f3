#!/usr/bin/env python3
"""Marks a generated class, checks every mark, and compares the time with that of building its files with plain nvcc.

Times are CPU seconds of all processes, which other work on the machine disturbs less than it does the clock.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from generated_class import RECIPES, ROOT, Recipe, Student, make_students, write_download

GOAL = 1.5


@dataclass(frozen=True)
class Cost:
    status: int
    cpu_seconds: float
    wall_seconds: float
    own_megabytes: float
    largest_megabytes: float  # of any one process


def measure(command: list[str], output: Path, *, quiet: bool = False) -> Cost:
    start, own_kilobytes = time.monotonic(), 0
    with output.open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file if quiet else None)
    while True:
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            own_kilobytes = int(peak[1])
        ended, status, usage = os.wait4(process.pid, os.WNOHANG)
        if ended:
            break
        time.sleep(0.02)
    process.returncode = os.waitstatus_to_exitcode(status)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(process.returncode, cpu, time.monotonic() - start, own_kilobytes / 1024, usage.ru_maxrss / 1024)


def plain_nvcc_seconds(recipe: Recipe, sample: list[Student], folder: Path) -> float:
    """The mean for one file."""
    total = 0.0
    for student in sample:
        (folder / "answer.cu").write_text(student.source, encoding="utf-8")
        nvcc = [os.environ.get("CUDACXX", "nvcc"), str(folder / "answer.cu"), "-o", str(folder / "built")]
        cost = measure(nvcc + recipe.nvcc_arguments, folder / "nvcc.log", quiet=True)
        if (cost.status != 0) != (student.kind.name == "compile-error"):
            raise SystemExit(f"nvcc ended with {cost.status} for an answer of the kind {student.kind.name}.")
        total += cost.cpu_seconds
    return total / len(sample)


def wrong_marks(students: list[Student], report: Path) -> list[str]:
    answers = {row["student_number"]: row["answers"][0] for row in json.loads(report.read_bytes())["students"]}
    faults = []
    for student in students:
        kind, given = student.kind, answers[student.number]
        if given["mark"] != kind.mark or not re.fullmatch(kind.code, given["code"]):
            faults.append(f"{student.number}: {given['mark']} {given['code']}, not {kind.mark} {kind.code}")
    return faults


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--exercise", choices=RECIPES, default="06a", help="06a is a kernel exercise, 03a a program")
    parser.add_argument("--sample", type=int, default=12, help="how many of the files plain nvcc builds")
    parser.add_argument("--once", action="store_true", help="do not mark the class a second time")
    parser.add_argument("--runner", default=str(ROOT / "build/bin/runner"))
    parser.add_argument("options", nargs="*", help="after --, for `runner grade`")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    recipe = RECIPES[arguments.exercise]()
    students = make_students(recipe, arguments.students)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_download(students, arguments.exercise, folder / "class.zip")

        def mark(title: str, out: str) -> Cost:
            grade = [arguments.runner, "grade", str(folder / "class.zip"), "--exercises", arguments.exercise]
            cost = measure([*grade, "--out", str(folder / out), "--json", *arguments.options], folder / f"{out}.json")
            if cost.status != 0:
                raise SystemExit(f"runner grade ended with {cost.status}.")
            print(
                f"{title}: {cost.cpu_seconds:.1f} CPU s, {cost.wall_seconds:.1f} s by the clock; peak memory "
                f"{cost.own_megabytes:.0f} MB in the runner, {cost.largest_megabytes:.0f} MB in the largest process",
                flush=True,
            )
            return cost

        first = mark(f"Marking {len(students)} students", "first")
        faults = wrong_marks(students, folder / "first.json")
        # The last ones, which are ordinary answers in their usual proportions.
        sample = students[-arguments.sample :]
        plain = plain_nvcc_seconds(recipe, sample, folder) * len(students)
        print(f"Plain nvcc, scaled from {len(sample)} of the files: {plain:.1f} CPU s")
        print(f"Ratio: {first.cpu_seconds / plain:.2f} (goal: at most {GOAL})", flush=True)
        mark("Again, with nothing changed", "first")
        if not arguments.once:
            (folder / "second/private").mkdir(parents=True)
            shutil.copy(folder / "first/private/state.json", folder / "second/private")
            mark("Afresh, with the same seed", "second")
            if (folder / "first/grades.csv").read_bytes() != (folder / "second/grades.csv").read_bytes():
                faults.append("The two gradebooks differ.")
    print("\n".join(faults) or "Every mark is as expected" + ("." if arguments.once else ", twice alike."))
    return 1 if faults or first.cpu_seconds > GOAL * plain else 0


if __name__ == "__main__":
    sys.exit(main())
