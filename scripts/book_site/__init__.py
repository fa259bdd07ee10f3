"""Makes the book, a static site, from the README and docs/. scripts/book runs it."""
