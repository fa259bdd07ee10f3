"""python3 -m book_site CHECKOUT OUT. The folder OUT is replaced, but only by a book that was built without a fault."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from doc_sync.pages import PageError

from .languages import LANGUAGES, Language
from .staging import Stage

SETTINGS = Path(__file__).parent


def start_sphinx(language: Language, scratch: Path) -> subprocess.Popen[bytes]:
    options = ["--quiet", "--fail-on-warning", "--conf-dir", str(SETTINGS)]
    options += ["--doctree-dir", str(scratch / "trees" / language.code)]
    options += [f"-Dlanguage={language.locale}", f"-Dbook_language={language.code}"]
    folders = [str(scratch / language.code), str(scratch / "site" / language.code)]
    return subprocess.Popen([sys.executable, "-m", "sphinx", *options, *folders])


def build(root: Path, out: Path) -> bool:
    with tempfile.TemporaryDirectory(dir=out.parent) as name:
        scratch = Path(name)
        for language in LANGUAGES.values():
            Stage(root, language, scratch / language.code).fill()
        builds = [start_sphinx(language, scratch) for language in LANGUAGES.values()]
        statuses = [sphinx.wait() for sphinx in builds]
        if any(statuses):
            return False
        shutil.copyfile(SETTINGS / "front_page.html", scratch / "site/index.html")
        if out.exists():
            out.rename(scratch / "old")
        (scratch / "site").rename(out)
    return True


if __name__ == "__main__":
    try:
        sys.exit(0 if build(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()) else 1)
    except PageError as error:
        sys.exit(str(error))
