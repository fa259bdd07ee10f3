"""Search in Chinese and English at once.

Chinese has no spaces, and a dictionary would split the page and the query differently. So the index holds every
character and every pair of neighbours, and a query asks for all of its pairs.
"""

import re

from sphinx.search.en import SearchEnglish

HAN = "\u3400-\u9fff"


class BilingualSearch(SearchEnglish):
    lang = "bilingual"
    js_splitter_code = f"""
var splitQuery = (query) =>
  (query.normalize("NFKC").match(/[{HAN}]+|\\w+/g) ?? []).flatMap((run) =>
    /^[{HAN}]{{2}}/.test(run) ? [...run.slice(1)].map((_, i) => run.slice(i, i + 2)) : [run]);
"""

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=([{HAN}]{{2}}))", input)
        return [*re.findall(rf"[{HAN}]|\w+", input, re.ASCII), *pairs]

    def stem(self, word: str) -> str:
        return super().stem(word) if word.isascii() else word
