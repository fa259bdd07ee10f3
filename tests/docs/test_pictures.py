"""The comparison of lesson 08's pictures can fail. The lesson's own test applies it to the real ones."""

import struct
import zlib

from doc_sync.pages import PageError
from doc_sync.pictures import png_chunk, png_content, png_from_bmp, sync_pictures
from support import SampleCourse

HEADER = struct.pack("<2sI4xIIiiHH24x", b"BM", 62, 54, 40, 1, 2, 1, 24)
BMP = HEADER + bytes([1, 2, 3, 0, 4, 5, 6, 0])


class Pictures(SampleCourse):
    def test_rows_and_channels_are_turned_round(self):
        self.assertEqual(png_content(png_from_bmp(BMP))[1], bytes([0, 6, 5, 4, 0, 3, 2, 1]))

    def test_a_short_file_is_refused(self):
        with self.assertRaisesRegex(PageError, "whole 24-bit BMP"):
            png_from_bmp(BMP[:-1])

    def test_one_changed_byte_is_drift_until_it_is_rewritten(self):
        path = self.root / "picture.png"
        path.write_bytes(png_from_bmp(BMP))
        changed = {path: png_from_bmp(HEADER + bytes([1, 2, 3, 0, 4, 5, 7, 0]))}
        with self.assertRaisesRegex(PageError, "picture.png is not what the lesson writes"):
            sync_pictures(changed, check=True)
        self.assertEqual(path.read_bytes(), png_from_bmp(BMP))
        sync_pictures(changed, check=False)
        self.assertEqual(path.read_bytes(), changed[path])

    def test_other_compression_is_no_drift(self):
        png = png_from_bmp(BMP)
        header, rows = png_content(png)
        self.assertEqual(png_content(header + png_chunk(b"IDAT", zlib.compress(rows, 0))), (header, rows))
