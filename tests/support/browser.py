"""Headless Chromium, with no network."""

import shutil
import subprocess
import tempfile

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def loaded_document(address):
    """The page's HTML, once its scripts and their timers have run."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
        options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}", "--virtual-time-budget=9000"]
        done = subprocess.run([CHROMIUM, *options, address], capture_output=True, text=True, timeout=300, check=True)
    return done.stdout
