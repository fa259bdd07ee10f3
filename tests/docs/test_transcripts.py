import unittest

from doc_sync.pages import all_pages
from doc_sync.runs import Tools
from support import ROOT, SampleCourse, block, sync_docs


class TheRealPages(unittest.TestCase):
    def test_beside_the_lessons_show_what_the_tools_print(self):
        done = sync_docs(ROOT, "--check", *[page for page in all_pages(ROOT) if page.parent.name != "lessons"])
        self.assertEqual(done.returncode, 0, done.stderr)


class Transcripts(SampleCourse):
    def test_an_invented_compiler_message_is_caught(self):
        edit = block("edit: main.cu", "diff", "-  return 0;", "+#error broken on purpose")
        self.write(self.PAGE, edit + block("shell: 07 fails", "console", "$ nvcc -E main.cu >/dev/null", "invented"))
        self.assert_refused("error: #error broken on purpose")

    def test_an_edit_reaches_one_block_and_never_the_source(self):
        source = self.read(self.SOURCE)
        edit = block("edit: main.cu", "diff", "-  return 0;", "+  return 1;")
        edited = block("shell: 07", "console", "$ grep return main.cu", "  return 1;")
        self.write(self.PAGE, edit + edited + block("shell: 07", "console", "$ grep return main.cu", "  return 0;"))
        self.assert_in_sync()
        self.assertEqual(self.read(self.SOURCE), source)

    def test_success_and_failure_must_be_as_marked(self):
        for marker, commands, reason in [
            ("shell: 07 fails", ["$ true"], "succeeded, but its marker says 'fails'"),
            ("shell: 07", ["$ false"], "failed, and its marker lacks 'fails'"),
            ("shell: 07 toolkit=1.0", ["$ false"], "failed, and its marker lacks 'fails'"),
            ("shell: 07 fails", ["$ false", "$ false"], "a command before the last one failed"),
        ]:
            with self.subTest(marker=marker, commands=commands):
                self.write(self.PAGE, block(marker, "console", *commands))
                self.assert_refused(reason)

    def test_varies_excuses_only_what_it_matches(self):
        self.write(self.PAGE, block(r'shell: 07 varies="\d+"', "console", "$ echo CUDA 12", "CUDA 13"))
        self.assert_in_sync()
        self.write(self.PAGE, block(r'shell: 07 varies="\d+"', "console", "$ echo CUDA 12", "HIP 13"))
        self.assert_refused("+CUDA 12")

    def test_text_is_compared_only_under_the_named_toolkit(self):
        self.write(self.PAGE, block("shell: 07 toolkit=1.0", "console", "$ echo new", "old"))
        self.assert_in_sync()
        installed = Tools(ROOT, ROOT).toolkit
        self.write(self.PAGE, block(f"shell: 07 toolkit={installed}", "console", "$ echo new", "old"))
        self.assert_refused("+new")
