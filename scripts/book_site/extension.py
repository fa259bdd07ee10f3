"""What the book adds to Sphinx and its theme."""

from __future__ import annotations

import re
from typing import Any

from pygments.lexers import get_lexer_by_name  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.highlighting import lexers

from .languages import LANGUAGES
from .search import BilingualSearch

WIDE_CHARACTER = re.compile("[\u3000-\u303f\u3400-\u9fff\uff01-\uff60]")


def align_wide_characters(body: str) -> str:
    """Diagrams count on a Chinese character being two columns wide, which browsers' fonts do not promise."""
    return re.sub(
        r"<pre>.*?</pre>", lambda pre: WIDE_CHARACTER.sub(r'<span class="wide">\g<0></span>', pre[0]), body, flags=re.S
    )


def finish_page(app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object) -> None:
    language = LANGUAGES[app.config.book_language]
    context["gettext"] = lambda text: language.theme.get(text) or app.translator.gettext(text)
    context["other_languages"] = [other for other in LANGUAGES.values() if other != language]
    # A source file is in a language's book only if a page in that language links to it.
    context["twin"] = "index" if page.startswith("files/") else page
    if "body" in context:
        context["body"] = align_wide_characters(context["body"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("book_language", "en", "html")
    app.add_search_language(BilingualSearch)
    app.connect("html-page-context", finish_page)
    lexers["cpp"] = get_lexer_by_name("cuda")
    return {"parallel_read_safe": True}
