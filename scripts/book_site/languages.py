"""The book's languages, and the few words of its own that it has in each."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    locale: str
    lessons: str
    guides: str
    reference: str
    theme: dict[str, str]  # For the phrases that the theme has in English only.

    def readme(self, root: Path) -> Path:
        return root / ("README.md" if self.code == "en" else f"README.{self.code}.md")


LANGUAGES = {
    code: Language(code, **words)
    for code, words in json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8")).items()
}
