"""Builds the real book, and reads it as a browser does."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from browser import CHROMIUM, loaded_document

ROOT = Path(__file__).resolve().parents[2]
GENERATOR = ROOT / ".toolchain/book"
NO_GENERATOR = "Sphinx is not installed; scripts/book installs it"


def build(root, out):
    environment = {**os.environ, "PYTHONPATH": f"{GENERATOR}{os.pathsep}{ROOT / 'scripts'}"}
    command = [sys.executable, "-m", "book_site", root, out]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@cache
def text_of(file):
    return file.read_text(encoding="utf-8")


@unittest.skipUnless((GENERATOR / "versions").exists(), NO_GENERATOR)
class TheBook(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="电子书 book ")
        cls.addClassCleanup(scratch.cleanup)
        cls.site = Path(scratch.name).resolve() / "book"
        done = build(ROOT, cls.site)
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        cls.pages = sorted(cls.site.rglob("*.html"))

    def found_by(self, language, query):
        document = loaded_document(f"{(self.site / language / 'search.html').as_uri()}?q={quote(query)}")
        return re.findall(r'<a href="(?:\./)?([^"#]+)[^"]*" data-score', document)

    def test_every_page_is_in_the_navigation_and_switches_to_its_twin(self):
        for language, other in [("en", "zh"), ("zh", "en")]:
            sources = list((ROOT / "docs" / language).rglob("*.md"))
            self.assertGreater(len(sources), 20)
            for source in sources:
                name = source.relative_to(ROOT / "docs" / language).with_suffix(".html").as_posix()
                self.assertRegex(text_of(self.site / language / "index.html"), f'toctree-l1.*href="{name}"')
                self.assertRegex(text_of(self.site / language / name), f'lang="{other}" href="[./]+/{other}/{name}"')

    def test_every_link_and_picture_is_inside_the_book(self):
        for page in self.pages:
            for link in set(re.findall(r'<[a-z]+ [^>]*\b(?:href|src)="([^"]+)"', text_of(page))):
                if link.startswith(("https://", "http://", "#svg-")):
                    continue
                name, _, anchor = unquote(link).partition("#")
                target = (page.parent / name.partition("?")[0]).resolve() if name else page
                self.assertTrue(target.is_file() and target.is_relative_to(self.site), f"{page}: {link}")
                self.assertTrue(not anchor or f'id="{anchor}"' in text_of(target), f"{page}: {link}")

    def test_nothing_is_loaded_from_another_host(self):
        outside = r"""["']?(?:https?:)?//"""
        request = re.compile(
            rf"<(?!a )[a-z]+ [^>]*\b(?:href|src)={outside}|(?:url\(|@import |fetch\(|import\(){outside}"
        )
        self.assertRegex('<script async src="https://example.org/a.js">', request)
        for file in [*self.pages, *self.site.rglob("*.css"), *self.site.rglob("*.js"), *self.site.rglob("*.svg")]:
            self.assertEqual(request.findall(text_of(file)), [], file)

    def test_no_emphasis_is_left_as_asterisks(self):
        # Markdown does not close ** between a Chinese punctuation mark and a character, here or on GitHub.
        for page in self.pages:
            prose = re.sub(r"<(pre|code|script|style)\b.*?</\1>", "", text_of(page), flags=re.S)
            self.assertEqual(re.findall(r".{0,20}\*\*.{0,20}", prose), [], page)

    def test_code_is_highlighted_and_diagrams_keep_their_columns(self):
        page = text_of(self.site / "zh/lessons/05-matrix-multiply.html")
        self.assertRegex(page, '<span class="k.?">__global__</span>')
        self.assertRegex(page, r'<pre>(?:(?!</pre>)[\s\S])*<span class="wide">[\u4e00-\u9fff]</span>')

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_search(self):
        self.assertEqual(self.found_by("zh", "动态并行")[0], "lessons/04-dynamic-parallelism.html")
        self.assertIn("lessons/05-matrix-multiply.html", self.found_by("zh", "共享内存cudaMalloc"))
        self.assertEqual(self.found_by("zh", "共享单车"), [])
        self.assertIn("lessons/05-matrix-multiply.html", self.found_by("en", "barriers"))


@unittest.skipUnless((GENERATOR / "versions").exists(), NO_GENERATOR)
class AFaultyPage(unittest.TestCase):
    def test_is_named_and_the_old_book_stays(self):
        for link, complaint in [("gone.md", "README.md links to gone.md"), ("#gone", "'gone'")]:
            with self.subTest(link), tempfile.TemporaryDirectory() as name:
                root = Path(name)
                (root / "README.md").write_text(f"# Title\n\n[a link]({link})\n")
                (root / "README.zh.md").write_text("# Title\n")
                (root / "book").mkdir()
                (root / "book/index.html").write_text("old")
                done = build(root, root / "book")
                self.assertEqual(done.returncode, 1)
                self.assertIn(complaint, done.stderr)
                self.assertEqual((root / "book/index.html").read_text(), "old")
