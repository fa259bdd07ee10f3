"""A class whose marks are known beforehand, as a Chaoxing download. No two answers are the same file."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STUDENTS_FOR_EACH_HOSTILE_SET = 60


@dataclass(frozen=True)
class Kind:
    """The solution with one replacement, the mark that the default weights must give it, and a pattern for why."""

    name: str
    mark: float
    code: str = ""
    old: str = ""
    new: str = ""


@dataclass(frozen=True)
class Recipe:
    folder: Path
    ordinary: list[Kind]
    hostile: list[Kind]
    nvcc_arguments: list[str]  # to build one answer by hand


@dataclass(frozen=True)
class Student:
    number: str
    kind: Kind
    source: str


def kernel_recipe() -> Recipe:
    loop = "for (size_t i = first; i < n; i += stride)"
    forever = "for (size_t turn = 0; turn != ~n; ++turn)"
    ordinary = [Kind("right", 100)] * 7 + [
        # Three of the six cases have a thread for each element.
        Kind("no-loop", 50, "wrong-output:past-grid", loop, "if (const size_t i = first; i < n)"),
        # Right in all, with a bug in all: 60 of 80.
        Kind("one-past-the-end", 75, "bug:out-of-bounds", "i < n;", "i <= n;"),
        # With more than one block, elements are updated twice. Two cases have only one.
        Kind("race", 33.3, "bug:global-race", "static_cast<size_t>(gridDim.x) * blockDim.x", "blockDim.x"),
        Kind("wrong-formula", 0, "wrong-output:.*", "+ y[i];", "+ y[i] + 1;"),
        Kind("compile-error", 0, "compile-error", "+ y[i];", "+ y[i]"),
    ]
    hostile = [
        Kind("loop", 0, "limit:instructions", loop, f"{forever} if (first == 0) y[0] += x[0];\n  {loop}"),
        Kind("crash", 0, "cuda-error", loop, f"__trap();\n  {loop}"),
        Kind("memory", 0, "limit:.*", loop, f"{forever} if (malloc(1 << 20) == y) break;\n  {loop}"),
        Kind("output", 0, "limit:output", loop, f'{forever} printf("%999d\\n", int(turn));\n  {loop}'),
    ]
    # The file has no main, so there is nothing to link.
    return Recipe(ROOT / "lessons/06-vector-addition/exercises/a-grid-stride", ordinary, hostile, ["-c"])


def program_recipe() -> Recipe:
    folder = ROOT / "lessons/03-device-functions/exercises/a-digital-root"
    start = "__device__ int digital_root"
    flood = "while (char* volatile more = (char*)malloc(1 << 24)) memset(more, 1, 1 << 24); abort();"

    def before_main(name: str, code: str, statements: str) -> Kind:
        return Kind(name, 0, code, start, f"int before_main = [] {{ {statements} return 0; }}();\n{start}")

    ordinary = [Kind("right", 100)] * 4 + [
        Kind("wrong-formula", 0, "wrong-output:.*", "return number;", "return number + 1;"),
        Kind("compile-error", 0, "compile-error", "return number;", "return number"),
    ]
    hostile = [
        before_main("loop", "limit:cpu-time", "for (volatile int going = 1; going;) {}"),
        before_main("crash", "crash", "abort();"),
        before_main("memory", "limit:memory|crash", flood),
        before_main("output", "limit:output", 'for (;;) printf("%999d\\n", 1);'),
    ]
    others = [str(path) for path in [*folder.glob("support/*.cu"), *folder.glob("driver.c*")]]
    includes = [f"-I{path}" for path in (folder / "support", ROOT / "common", ROOT / "harness/include")]
    return Recipe(folder, ordinary, hostile, ["-rdc=true", "-std=c++17", *includes, *others])


RECIPES = {"06a": kernel_recipe, "03a": program_recipe}


def make_students(recipe: Recipe, count: int) -> list[Student]:
    solution = (recipe.folder / "solution.cu").read_text(encoding="utf-8")
    students = []
    for i in range(count):
        place = i % STUDENTS_FOR_EACH_HOSTILE_SET
        kind = recipe.hostile[place] if place < len(recipe.hostile) else recipe.ordinary[i % len(recipe.ordinary)]
        if kind.old and solution.count(kind.old) != 1:
            raise SystemExit(f"The solution has changed: “{kind.old}” should be in it once.")
        code = solution.replace(kind.old, kind.new)
        source = f"#include <cstdio>\nextern const int kStudent = {i};\n{code}"
        students.append(Student(str(20240000 + i), kind, source))
    return students


def write_download(students: list[Student], exercise: str, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as download:
        for student in students:
            inner = io.BytesIO()
            with zipfile.ZipFile(inner, "w", zipfile.ZIP_DEFLATED) as own:
                own.writestr(f"作业/{exercise}.cu", student.source)
            download.writestr(f"{student.number}-学生.zip", inner.getvalue())
