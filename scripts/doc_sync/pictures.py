"""Keeps the pictures on lesson 08's pages the same as those that the lesson writes."""

from __future__ import annotations

import struct
import tempfile
import zlib
from pathlib import Path
from shlex import quote

from .pages import PageError
from .runs import Tools

LESSON = "08"
PICTURES_PAGE = "08-pictures.md"
NAMES = ("fractal", "blur")


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_from_bmp(bmp: bytes) -> bytes:
    """Takes the one kind of BMP that the lesson writes: 24 bits, bottom row first."""
    magic, size, start, width, height, bits = struct.unpack_from("<2sI4xI4xii2xH", bmp)
    pitch = (3 * width + 3) // 4 * 4
    if (magic, bits, size) != (b"BM", 24, len(bmp)) or size != start + pitch * height:
        raise PageError("the lesson did not write a whole 24-bit BMP file")
    rows = b""
    for y in reversed(range(height)):
        row = bytearray(bmp[start + y * pitch :][: 3 * width])
        row[0::3], row[2::3] = row[2::3], row[0::3]
        rows += b"\0" + row
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", zlib.compress(rows, 9)) + png_chunk(b"IEND", b"")


def png_content(png: bytes) -> tuple[bytes, bytes]:
    """The header and the rows. Versions of zlib may compress the same rows differently."""
    before, _, after = png.partition(b"IDAT")
    return before[:-4], zlib.decompressobj().decompress(after)


def lesson_pictures(tools: Tools) -> dict[Path, bytes]:
    """Runs the lesson, and gives what each PNG file should hold."""
    with tempfile.TemporaryDirectory(prefix="cuda-lessons-") as folder:
        outcome = tools.run_runner_commands(LESSON, None, (f"scripts/runner run {LESSON} -- {quote(folder)}",), "en")
        if outcome.failed:
            raise PageError("\n".join(outcome.lines))
        return {
            tools.root / f"docs/images/{LESSON}-{name}.png": png_from_bmp(Path(folder, f"{name}.bmp").read_bytes())
            for name in NAMES
        }


def sync_pictures(pictures: dict[Path, bytes], *, check: bool) -> None:
    for path, png in pictures.items():
        if path.is_file() and png_content(path.read_bytes()) == png_content(png):
            continue
        if check:
            raise PageError(f"{path.name} is not what the lesson writes; run scripts/sync-docs, then look at it")
        path.write_bytes(png)
        print(f"Rewrote {path.name}")
