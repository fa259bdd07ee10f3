from xml.etree import ElementTree

from teacher import TeacherTest

NOISY = r"""#include <stdio.h>
int main(void) {
  fputs("]]></system-out><b>&amp; 你好 \xef\xbf\xbe\xef\xbf\xbf\xed\xa0\x80\xf4\x90\x80\x80", stdout);
  for (int i = 0; i < 200000; ++i) putchar(i), fputc(i, stderr);
  fputs("the end", stdout);
  return 1;
}
"""


class Junit(TeacherTest):
    def test_any_bytes_stay_text(self):
        self.write('<a "b">&.c', NOISY)
        self.runner("check", "50", '<a "b">&.c', "--course", self.course, "--junit", "new/report.xml", status=1)
        suites = ElementTree.parse(self.root / "new/report.xml").getroot()
        self.assertEqual([suites.get(name) for name in ("tests", "failures", "errors", "skipped")], list("2100"))
        lesson, noisy = suites.iter("testcase")
        self.assertEqual((lesson.get("name"), lesson.find("failure")), ("50-first-lesson", None))
        self.assertEqual((noisy.get("name"), noisy.find("failure").get("type")), ('<a "b">&.c', "run"))
        printed = noisy.find("system-out").text
        self.assertTrue(printed.startswith("]]></system-out><b>&amp; 你好 \ufffd\ufffd"), printed[:50])
        self.assertTrue(printed.endswith("the end"))
        self.assertLess(len(printed), 70_000)

    def test_exercises(self):
        self.runner("scaffold", self.course, "50b-lost")
        self.runner("init", "work", "--course", self.course)
        (self.root / "work/50b-lost.cu").unlink()
        self.runner("check", "50a", "50b", "--workspace", "work", "--junit", "report.xml", status=1)
        starter, lost = ElementTree.parse(self.root / "report.xml").iter("testcase")
        self.assertEqual(starter.find("failure").get("type"), "wrong-output:nothing-written")
        self.assertIn("50b-lost.cu", lost.find("error").get("message"))

    def test_another_file_is_not_replaced(self):
        source = self.write("main.cu", "int main() {}")
        self.assertEqual(self.error("check", "--junit", "main.cu", "03"), "usage.bad-junit-file")
        self.assertEqual(source.read_text(), "int main() {}")
