"""The nvcc line at the top of each lesson builds it."""

import json
import re

from doc_sync.runs import Tools, lesson_folder
from support import RUNNER, SampleCourse


def build_line_fault(root, lesson):
    folder = lesson_folder(root, lesson)
    source = json.loads((folder / "lesson.json").read_text(encoding="utf-8"))["sources"][0]
    top = (folder / source).read_text(encoding="utf-8").split("\n\n")[0]
    line = re.search(r"^// Build: (nvcc .* -o (\S+))$", top, re.M)
    if not line:
        return f"{source} does not start with '// Build: nvcc ... -o PROGRAM'"
    command = f"rm -f {line[2]} && {line[1]} && test -x {line[2]}"
    outcome = Tools(root, RUNNER).run_commands(lesson, None, (command,))
    return "\n".join(outcome.lines) if outcome.failed else None


class TheCheckCanFail(SampleCourse):
    def test_no_line(self):
        self.assertIn("does not start with", build_line_fault(self.root, "07"))

    def test_a_line_that_names_the_wrong_file(self):
        self.write(self.SOURCE, "// Build: nvcc renamed.cu -o sample\n\nint main() {}\n")
        self.assertIn("renamed.cu: No such file", build_line_fault(self.root, "07"))
