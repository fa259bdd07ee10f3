"""Lays out one language's pages for Sphinx. The pages are written for GitHub, so their links need redirecting."""

from __future__ import annotations

import posixpath
import re
import shutil
from pathlib import Path
from urllib.parse import quote, unquote

from doc_sync.pages import PageError, find_blocks, read_lines

from .languages import LANGUAGES, Language

CODE_SPAN_OR_LINK = re.compile(r"(`+)[^`]+\1|(?<=\]\()(?P<target>[^)\s]+)")
LANGUAGE_SWITCH = re.compile(rf"\[({'|'.join(language.name for language in LANGUAGES.values())})\]\([^)]+\)")
PICTURES = {".png", ".svg", ".jpg", ".gif"}
LEXERS = {".cu": "cuda", ".cuh": "cuda", ".cpp": "cpp", ".hpp": "cpp", ".h": "cpp", ".py": "python", ".json": "json"}
LEXERS |= {".toml": "toml", "CMakeLists.txt": "cmake", "Makefile": "make"}


class Stage:
    def __init__(self, root: Path, language: Language, folder: Path) -> None:
        self.root = root
        self.language = language
        self.folder = folder
        self.docs = root / "docs" / language.code
        self._names = {page: page.relative_to(self.docs).as_posix() for page in sorted(self.docs.rglob("*.md"))}
        self._names[language.readme(root)] = "index.md"
        self._linked: list[str] = []

    def fill(self) -> None:
        pages = dict(self._names)
        home = self._redirected(self.language.readme(self.root))
        # The README's table of pages decides the order; a page that it leaves out comes last.
        ordered = [name for name in dict.fromkeys([*self._linked, *pages.values()]) if name in pages.values()]
        self._write("index.md", home + self._navigation(ordered))
        for page, name in pages.items():
            if name != "index.md":
                self._write(name, self._redirected(page))

    def _navigation(self, names: list[str]) -> str:
        lessons = sorted(name for name in names if name.startswith("lessons/"))
        guides = [name for name in names if name.startswith("guides/")]
        reference = [name for name in names if name not in [*lessons, *guides, "index.md"]]
        parts = {self.language.lessons: lessons, self.language.guides: guides, self.language.reference: reference}
        return "".join(
            "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", *entries, "```\n"])
            for caption, entries in parts.items()
            if entries
        )

    def _redirected(self, page: Path) -> str:
        lines = read_lines(page)
        code = {n for block in find_blocks(lines) for n in range(block.line - 1, block.line + len(block.body) + 1)}

        def redirect(match: re.Match[str]) -> str:
            return self._link(page, match["target"]) if match["target"] else match[0]

        return "".join(
            f"{line if number in code else CODE_SPAN_OR_LINK.sub(redirect, line)}\n"
            for number, line in enumerate(lines)
            if number in code or not LANGUAGE_SWITCH.fullmatch(line)  # The book has a switch of its own.
        )

    def _link(self, page: Path, link: str) -> str:
        if re.match(r"[a-z]+:|#", link):
            return link
        path, mark, anchor = link.partition("#")
        target = (page.parent / unquote(path)).resolve()
        if not target.is_relative_to(self.root) or not target.exists():
            raise PageError(f"{page.relative_to(self.root)} links to {link}, which is not in the project")
        name = self._include(target)
        self._linked.append(name)
        relative = quote(posixpath.relpath(name, posixpath.dirname(self._names[page]) or "."))
        return relative if name.startswith("files/") else relative + mark + anchor

    def _include(self, target: Path) -> str:
        """Whatever a page links to is put into the book, so that it can be read with no checkout and no network."""
        if target in self._names:
            return self._names[target]
        shown = target.relative_to(self.root).as_posix()
        # Sphinx passes over names that start with a dot.
        name = "files/" + re.sub(r"(^|/)\.", r"\1dot-", shown)
        if target.suffix in PICTURES:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(target, self.folder / name)
        else:
            name += ".md"
            body = self._listing(target, name) if target.is_dir() else self._quotation(target)
            self._write(name, f"---\norphan: true\nnosearch: true\n---\n# `{shown}`\n\n{body}\n")
        self._names[target] = name
        return name

    def _listing(self, folder: Path, name: str) -> str:
        entries = [entry for entry in sorted(folder.iterdir()) if not entry.name.startswith((".", "__"))]
        # Files that are not text cannot be shown, and exercises' folders would give their solutions away.
        entries = [entry for entry in entries if entry.name != "exercises" and (entry.is_dir() or is_text(entry))]
        here = posixpath.dirname(name)
        return "\n".join(f"- [`{e.name}`]({quote(posixpath.relpath(self._include(e), here))})" for e in entries)

    @staticmethod
    def _quotation(file: Path) -> str:
        text = "\n".join(read_lines(file))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        lexer = LEXERS.get(file.name) or LEXERS.get(file.suffix, "text")
        return f"{fence}{{code-block}} {lexer}\n:linenos:\n\n{text}\n{fence}"

    def _write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")


def is_text(file: Path) -> bool:
    return b"\0" not in file.read_bytes()
