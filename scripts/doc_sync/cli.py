"""The command line of scripts/sync-docs."""

from __future__ import annotations

import argparse
import difflib
import os
import sys
from collections.abc import Collection
from pathlib import Path

from .pages import PageError, all_pages, language_of, read_lines
from .pictures import PICTURES_PAGE, lesson_pictures, sync_pictures
from .runs import Tools
from .sync import KINDS, synced


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Rewrite the pages' marked blocks from the sources and real runs.")
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="default: the READMEs and all of docs/")
    parser.add_argument("--check", action="store_true", help="write nothing; show what drifted, and exit with 1")
    parser.add_argument("--only", choices=KINDS, action="append", help="only this kind of block; may be repeated")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="default: this checkout")
    parser.add_argument("--runner", type=Path, help="default: ROOT/build/bin/runner")
    return parser.parse_args()


def replace_file(path: Path, lines: list[str]) -> None:
    """An interruption leaves the old page whole."""
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(("\n".join(lines) + "\n").encode())
    draft.replace(path)


def sync_pages(pages: list[Path], tools: Tools, kinds: Collection[str] = KINDS, *, check: bool) -> list[str]:
    """Returns what is wrong. With `check`, a page that has drifted is wrong; without, it is rewritten."""
    problems = []
    for page in pages:
        name = os.path.relpath(page, tools.root)
        known = len(tools.skipped_blocks)
        try:
            old = read_lines(page)
            new = synced(old, tools, kinds, language_of(tools.root, page))
            if page.name == PICTURES_PAGE and "output" in kinds:
                sync_pictures(lesson_pictures(tools), check=check)
        except PageError as error:
            problems.append(f"{name}:{error.line}: {error}" if error.line else f"{name}: {error}")
            continue
        for note in tools.skipped_blocks[known:]:
            print(f"{name}:{note}", file=sys.stderr)
        if new == old:
            continue
        if check:
            advice = f"{name} has drifted; run scripts/sync-docs, then reread the text around the change"
            problems.append("\n".join([advice, *difflib.unified_diff(old, new, "page", "real", lineterm="")]))
        else:
            replace_file(page, new)
            print(f"Rewrote {name}")
    return problems


def main() -> int:
    arguments = parse_arguments()
    root = arguments.root.resolve()
    pages = arguments.pages or all_pages(root)
    if not pages:
        print(f"There are no pages under {root}. Give a checkout's folder as --root.", file=sys.stderr)
        return 2
    with Tools(root, (arguments.runner or root / "build/bin/runner").absolute()) as tools:
        problems = sync_pages(pages, tools, arguments.only or KINDS, check=arguments.check)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0
