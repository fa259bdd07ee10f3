"""Works out what each marked block of a page should hold."""

from __future__ import annotations

import re
from collections.abc import Collection

from .pages import EXCERPT_OPTIONS, Block, Marker, PageError, find_blocks
from .runs import Skipped, Tools, lesson_folder
from .sources import Edit, quote

KINDS = ("code", "shell", "output", "runner", "exercises")


def masked(lines: list[str], varies: str | None) -> list[str]:
    return [re.sub(varies, "\0", line) for line in lines] if varies else lines


def excerpt(lines: list[str], options: dict[str, str]) -> list[str]:
    def first_match(option: str, start: int) -> int:
        for index in range(start, len(lines)):
            if re.search(options[option], lines[index]):
                return index
        raise PageError("\n".join([f"'{option}' matches no line of:", *lines]))

    if "from" in options:
        lines = lines[first_match("from", 0) :]
    if "until" in options:
        lines = lines[: first_match("until", 1)]
    lines = lines[: int(options.get("head", len(lines)))][-int(options.get("tail", 0)) :]
    while lines and not lines[-1]:
        lines = lines[:-1]
    return lines


def real_output(block: Block, marker: Marker, edit: Edit | None, tools: Tools, language: str) -> list[str]:
    options = marker.options
    commands = tuple(line[2:] for line in block.body if line.startswith("$ "))
    tools.require_libraries(marker.target)
    if marker.kind == "output":
        outcome = tools.run_lesson(marker.target, edit)
    elif not commands:
        raise PageError(f"a {marker.kind} block needs a line that starts with '$ '")
    elif marker.kind == "runner":
        outcome = tools.run_runner_commands(marker.target, edit, commands, language)
    else:
        outcome = tools.run_commands(marker.target, edit, commands)
    lines = list(outcome.lines)
    if outcome.failed != ("fails" in options):
        problem = "failed, and its marker lacks 'fails'" if outcome.failed else "succeeded, but its marker says 'fails'"
        raise PageError("\n".join([f"this run {problem}:", *lines]))
    if options.keys() & EXCERPT_OPTIONS:
        prompts = 0 if marker.kind == "output" else 1
        if prompts and len(commands) > 1:
            raise PageError("an excerpt is taken from one command; give the others a block of their own")
        lines[prompts:] = excerpt(lines[prompts:], options)
    if "toolkit" in options and options["toolkit"] != tools.toolkit:
        return block.body
    if masked(lines, options.get("varies")) == masked(block.body, options.get("varies")):
        return block.body
    return lines


def synced(lines: list[str], tools: Tools, kinds: Collection[str] = KINDS, language: str = "en") -> list[str]:
    """The page's lines, with its blocks of the given kinds brought up to date."""
    changes = []
    edit, edit_line = None, 0
    for block in find_blocks(lines):
        marker = block.marker
        if marker is None or marker.kind == "recorded":
            continue
        try:
            if marker.kind == "edit":
                if edit:
                    raise PageError(f"the edit at line {edit_line} needs an output or shell block before another edit")
                edit, edit_line = Edit(marker.target, tuple(block.body)), block.line - 1
            elif marker.kind == "code":
                if "code" in kinds:
                    changes.append((block, quote(tools.root, marker.target)))
            elif marker.kind == "exercises":
                if "exercises" in kinds:
                    changes.append((block, tools.exercise_titles(marker.target, language)))
            else:
                if edit:  # A diff quotes code, so it is checked even when nothing is run.
                    edit.applied(lesson_folder(tools.root, marker.target))
                if marker.kind in kinds:
                    changes.append((block, real_output(block, marker, edit, tools, language)))
                edit = None
        except Skipped as reason:
            tools.skipped_blocks.append(f"{block.line - 1}: not checked, and left as it is: {reason}")
            edit = None
        except PageError as error:
            raise PageError(str(error), block.line - 1) from error
    if edit:
        raise PageError("this edit needs an output or shell block after it", edit_line)

    result = list(lines)
    for block, body in reversed(changes):
        result[block.line : block.line + len(block.body)] = [block.indent + line if line else "" for line in body]
    return result
