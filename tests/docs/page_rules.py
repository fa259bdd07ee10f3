"""Rules for the READMEs and docs/. Each function lists the faults that it finds under a root."""

import re
from collections import Counter
from urllib.parse import unquote

from doc_sync.pages import all_pages, find_blocks, read_lines

LANGUAGES = ("en", "zh")
CODE_LANGUAGES = {"c", "cpp", "cuda", "cmake", "diff", "json", "python", "ptx"}
LINK = re.compile(r"""\]\(\s*(?:<([^>]+)>|([^)\s]+))|^ {0,3}\[[^\]^]+\]:\s*(\S+)|\b(?:href|src)="([^"]+)\"""", re.M)


def twin(root, page):
    parts = page.relative_to(root).parts
    if parts == ("README.md",):
        return next(root.glob("README?zh*.md"), root / "README.zh.md")
    if len(parts) == 1:
        return root / "README.md"
    return root.joinpath("docs", "zh" if parts[1] == "en" else "en", *parts[2:])


def pairs(root):
    english = [page for page in all_pages(root) if page == root / "README.md" or root / "docs/en" in page.parents]
    return [(page, twin(root, page)) for page in english if twin(root, page).is_file()]


def prose(page):
    lines = read_lines(page)
    for block in reversed(find_blocks(lines)):
        del lines[block.line - 1 : block.line + len(block.body) + 1]
    return "\n".join(lines)


def headings(page):
    return [(len(marks), title) for marks, title in re.findall(r"^(#{1,6}) +(.+)$", prose(page), re.M)]


def anchors(page):
    """As GitHub makes them."""
    seen = Counter()
    found = set(re.findall(r'<a (?:id|name)="([^"]+)"', prose(page)))
    for _, title in headings(page):
        slug = re.sub(r"[^\w\- ]", "", title.strip().lower()).replace(" ", "-")
        found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found


def quoted(page):
    """Diagrams, and unmarked commands and their output, may be in the page's own language."""
    found = []
    for block in find_blocks(read_lines(page)):
        if block.marker and block.marker.kind in ("runner", "exercises"):  # These are in the page's language.
            found.append((block.marker.target, [line for line in block.body if line.startswith("$ ")]))
        else:
            is_code = block.marker or block.language in CODE_LANGUAGES
            found.append((block.marker, block.language, block.body if is_code else None))
    return found


def lessons_without_pages(root):
    return [
        f"docs/{language}/lessons/{manifest.parent.name}.md"
        for manifest in sorted(root.glob("lessons/*/lesson.json"))
        for language in LANGUAGES
        if not (root / f"docs/{language}/lessons/{manifest.parent.name}.md").is_file()
    ]


def pages_in_one_language(root):
    return [str(page.relative_to(root)) for page in all_pages(root) if not twin(root, page).is_file()]


def pages_with_unlike_headings(root):
    return [
        str(en.relative_to(root))
        for en, zh in pairs(root)
        if [level for level, _ in headings(en)] != [level for level, _ in headings(zh)]
    ]


def pages_with_unlike_code(root):
    return [str(en.relative_to(root)) for en, zh in pairs(root) if quoted(en) != quoted(zh)]


def lesson_pages_without_an_answer(root):
    return [
        str(page.relative_to(root))
        for page in sorted(root.glob("docs/*/lessons/*.md"))
        if not re.search(r"<details>\s*<summary>.+</summary>\s*\S[\s\S]*</details>", prose(page))
    ]


def lesson_pages_without_their_exercises(root):
    return [
        str(page.relative_to(root))
        for page in sorted(root.glob("docs/*/lessons/*.md"))
        if (root / "lessons" / page.stem / "exercises").is_dir()
        and f"<!-- exercises: {page.stem[:2]} -->" not in read_lines(page)
    ]


def broken_links(root):
    """Links to other hosts are not followed."""
    faults = []
    for page in all_pages(root):
        for groups in LINK.findall(re.sub(r"(`+)[^`\n]+\1", "", prose(page))):
            link = "".join(groups)
            if re.match(r"[a-z]+:", link):
                continue
            name, _, anchor = unquote(link).partition("#")
            target = (page.parent / name).resolve() if name else page
            if (
                not target.is_relative_to(root)
                or not target.exists()
                or (anchor and target.suffix == ".md" and anchor not in anchors(target))
            ):
                faults.append(f"{page.relative_to(root)}: {link}")
    return faults
