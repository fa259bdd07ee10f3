"""Finds a Markdown page's fenced blocks, and the marker above each."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

EXCERPT_OPTIONS = {"from", "until", "head", "tail"}
OPTIONS = {
    "code": set(),
    "edit": set(),
    "exercises": set(),
    "output": {"fails", "varies", *EXCERPT_OPTIONS},
    "runner": {"fails", "toolkit", "varies", *EXCERPT_OPTIONS},
    "shell": {"fails", "toolkit", "varies"},
    "recorded": set(),
}
FENCE = re.compile(r"( *)(`{3,}|~{3,})([^`]*)")
MARKER = re.compile(r"\s*<!--\s*([a-z]+):(.*?)-->\s*")


class PageError(Exception):
    """A fault that the page's author has to mend."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Marker:
    kind: str
    target: str
    options: dict[str, str]


@dataclass
class Block:
    line: int  # Of the opening fence, counted from 1; so also the index of the body's first line.
    indent: str
    language: str
    body: list[str]
    marker: Marker | None


def all_pages(root: Path) -> list[Path]:
    return sorted([*root.glob("README*.md"), *root.glob("docs/**/*.md")])


def language_of(root: Path, page: Path) -> str:
    return "zh" if page.name.endswith(".zh.md") or page.resolve().is_relative_to(root / "docs/zh") else "en"


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise PageError(f"cannot read {path} as UTF-8 text: {error}") from error


def parse_marker(text: str, line: int) -> Marker | None:
    match = MARKER.fullmatch(text)
    if not match:
        return None
    kind = match[1]
    if kind not in OPTIONS:
        raise PageError(f"unknown marker '{kind}'; use one of {', '.join(OPTIONS)}", line)
    try:
        target, *words = shlex.split(match[2])
    except ValueError as error:
        raise PageError(f"write the marker as <!-- {kind}: TARGET OPTION... -->, with quotes closed", line) from error
    options = {name: value for name, _, value in (word.partition("=") for word in words)}
    if unknown := sorted(options.keys() - OPTIONS[kind]):
        raise PageError(f"a '{kind}' marker has no option '{unknown[0]}'", line)
    for name in ("head", "tail"):
        if not re.fullmatch(r"[1-9][0-9]*", options.get(name, "1")):
            raise PageError(f"'{name}' takes a number of lines, as in {name}=3", line)
    for name in ("varies", "from", "until"):
        try:
            re.compile(options.get(name, ""))
        except re.error as error:
            raise PageError(f"'{name}' is not a regular expression: {error}", line) from error
    return Marker(kind, target, options)


def find_blocks(lines: list[str]) -> list[Block]:
    blocks = []
    numbered = enumerate(lines, start=1)
    for number, text in numbered:
        marker = parse_marker(text, number)
        if marker:
            number, text = next(numbered, (number + 1, ""))
        fence = FENCE.fullmatch(text)
        if not fence:
            if marker:
                raise PageError("a fenced block must start on the line after its marker", number - 1)
            continue
        indent, ticks, language = fence.groups()
        body = []
        for _, inner in numbered:
            if inner.strip().startswith(ticks) and not inner.strip().strip(ticks[0]):
                break
            body.append(inner.removeprefix(indent))
        else:
            raise PageError("this fenced block is never closed", number)
        blocks.append(Block(number, indent, language.strip(), body, marker))
    return blocks
