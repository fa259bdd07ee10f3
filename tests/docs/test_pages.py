import unittest

import page_rules as rules
from support import ROOT, SampleCourse, block


class TheRealPages(unittest.TestCase):
    def test_there_are_pages_to_check(self):
        self.assertGreaterEqual(len(rules.pairs(ROOT)), 6)

    def test_every_lesson_has_both_pages(self):
        self.assertEqual(rules.lessons_without_pages(ROOT), [])

    def test_every_page_has_a_twin(self):
        self.assertEqual(rules.pages_in_one_language(ROOT), [])

    def test_twins_have_the_same_outline(self):
        self.assertEqual(rules.pages_with_unlike_headings(ROOT), [])

    def test_twins_quote_the_same_code(self):
        self.assertEqual(rules.pages_with_unlike_code(ROOT), [])

    def test_every_lesson_has_a_folded_answer(self):
        self.assertEqual(rules.lesson_pages_without_an_answer(ROOT), [])

    def test_every_lesson_lists_its_exercises(self):
        self.assertEqual(rules.lesson_pages_without_their_exercises(ROOT), [])

    def test_links_lead_somewhere(self):
        self.assertEqual(rules.broken_links(ROOT), [])


class EachRuleCanFail(SampleCourse):
    def test_lesson_without_a_page(self):
        (self.root / self.TWIN).unlink()
        self.assertEqual(rules.lessons_without_pages(self.root), [self.TWIN])

    def test_page_in_one_language(self):
        lonely = ["README.md", "docs/en/guide.md", "docs/stray.md", "docs/zh/other.md"]
        for name in lonely:
            self.write(name, "# Title\n")
        self.assertEqual(rules.pages_in_one_language(self.root), lonely)

    def test_heading_at_another_level(self):
        self.write(self.PAGE, "# One\n## Two\n```sh\n# a comment is no heading\n```\n")
        self.write(self.TWIN, "# 一\n## 二\n")
        self.assertEqual(rules.pages_with_unlike_headings(self.root), [])
        self.write(self.TWIN, "# 一\n### 二\n")
        self.assertEqual(rules.pages_with_unlike_headings(self.root), [self.PAGE])

    def test_readme_with_a_section_missing(self):
        self.write("README.md", "# One\n## Two\n")
        self.write("README.zh.md", "# 一\n")
        self.assertEqual(rules.pages_with_unlike_headings(self.root), ["README.md"])

    def test_unlike_code(self):
        for english, chinese in [
            ("```cpp\nint a;\n```\n", "```cpp\nint b;\n```\n"),
            (block("output: 07", "text", "1"), block("output: 07", "text", "2")),
            (block("output: 07", "text", "1"), "```text\n1\n```\n"),
            ("```text\na diagram\n```\n", ""),
        ]:
            with self.subTest(english=english, chinese=chinese):
                self.write(self.PAGE, english)
                self.write(self.TWIN, chinese)
                self.assertEqual(rules.pages_with_unlike_code(self.root), [self.PAGE])

    def test_a_diagram_may_be_translated(self):
        self.write(self.PAGE, "```text\nhost -> device\n```\n")
        self.write(self.TWIN, "```text\n主机 -> 设备\n```\n")
        self.assertEqual(rules.pages_with_unlike_code(self.root), [])

    def test_missing_answer(self):
        self.write(self.PAGE, "<details>\n<summary>Answer</summary>\n\nYes.\n\n</details>\n")
        self.assertEqual(rules.lesson_pages_without_an_answer(self.root), [self.TWIN])

    def test_exercises_left_out(self):
        self.write("lessons/07-sample/exercises/a-one/starter.cu", "")
        self.write(self.PAGE, block("exercises: 07", "text", "07a  One"))
        self.assertEqual(rules.lesson_pages_without_their_exercises(self.root), [self.TWIN])

    def test_broken_links(self):
        good = "[a](#title) [b](../../zh/lessons/07-sample.md#07-示例) [c](https://example.org) `f[i](x)`"
        bad = '[d](gone.md) [e](#gone) ![f](gone.png) [g](../../../..) <img src="gone.svg">\n\n[h]: gone.txt'
        self.write(self.PAGE, f"# Title\n{good}\n{bad}\n")
        links = ["gone.md", "#gone", "gone.png", "../../../..", "gone.svg", "gone.txt"]
        self.assertEqual(rules.broken_links(self.root), [f"{self.PAGE}: {link}" for link in links])
