"""The real lesson whose folder LESSON names. Its checks share one copy of it, so that each program compiles once."""

import json
import os
import unittest

from doc_sync.cli import sync_pages
from doc_sync.runs import Skipped, Tools
from support import ROOT, RUNNER
from test_build_lines import build_line_fault

FOLDER = os.environ.get("LESSON") or "00-nvcc"
NUMBER = FOLDER[:2]


class TheLesson(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.tools = Tools(ROOT, RUNNER)
        cls.addClassCleanup(cls.tools.__exit__)
        try:
            cls.tools.require_libraries(NUMBER)
        except Skipped as reason:
            raise unittest.SkipTest(f"the whole lesson: {reason}") from None

    def reply_to(self, command):
        done = self.tools.call_runner(command, NUMBER, self.tools.kept_copy(NUMBER, None))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def test_passes_its_check(self):
        if "pytorch" in json.loads((ROOT / "lessons" / FOLDER / "lesson.json").read_bytes()):
            self.skipTest(f"PyTorch cannot use the emulator; see the test lesson.{FOLDER}")
        self.assertEqual([result["status"] for result in self.reply_to("check")["results"]], ["pass"])

    def test_has_no_bug(self):
        self.assertEqual(self.reply_to("sanitize")["findings"], [])

    def test_builds_with_its_own_line(self):
        self.assertIsNone(build_line_fault(ROOT, NUMBER))

    def test_pages_show_what_really_happens(self):
        pages = [ROOT / f"docs/{language}/lessons/{FOLDER}.md" for language in ("en", "zh")]
        if problems := sync_pages(pages, self.tools, check=True):
            self.fail("\n".join(problems))
