"""Plants a bug in a copy of a lesson, and expects `runner check` to fail for that very reason."""

import json
import os
import shutil
import unittest
from pathlib import Path

from doc_sync.runs import Tools, edited_copy

ROOT = Path(__file__).resolve().parents[2]
RUNNER = Path(os.environ.get("RUNNER", ROOT / "build/bin/runner"))


def check(lesson, folder):
    done = Tools(ROOT, RUNNER).call_runner("check", lesson, folder)
    return done.returncode, json.loads(done.stdout)["results"][0]


class Mutation(unittest.TestCase):
    def assert_caught(self, lesson, old, new, *evidence):
        with edited_copy(ROOT, lesson, None) as folder:
            source = (folder / "main.cu").read_text(encoding="utf-8")
            self.assertEqual(source.count(old), 1, f"lesson {lesson} must hold '{old}' once")
            (folder / "main.cu").write_text(source.replace(old, new), encoding="utf-8")
            status, result = check(lesson, folder)
        self.assertEqual((status, result["status"]), (1, "fail"), result)
        for pattern in evidence:
            self.assertRegex(result["stdout"] + result["message"], pattern, result)


class WrongIndex(Mutation):
    def test_01(self):
        self.assert_caught("01", "thread / warpSize", "(thread + 1) / warpSize", r"FAIL .* \[31\] is 1, expected 0")

    def test_02(self):
        old, new = "blockIdx.x * blockDim.x", "blockIdx.x * gridDim.x"
        self.assert_caught("02", old, new, "block 1, thread 0, index 2", "block 1, thread 0, index 4")

    def test_03_misses_only_the_last_element(self):
        old, new = "i >= count", "i >= count - 1"
        self.assert_caught("03", old, new, r"FAIL gcd.* 1 of 257 wrong; \[256\] is -1", r"FAIL lcm.* 1 of 257 wrong")

    def test_05_passes_on_squares_alone(self):
        old, new = "sum += a[row * s.k + i] * b[i * s.n + col]", "sum += a[row * s.k + i] * b[i * min(s.k, s.n) + col]"
        self.assert_caught("05", old, new, "B is 17 x 17\nPASS naive", "B is 3 x 40\nFAIL naive")


class KernelNeverLaunched(Mutation):
    def test_00(self):
        self.assert_caught("00", "report<<<", "if (false) report<<<", "FAIL the device computed", "FAIL the device ran")

    def test_02(self):
        self.assert_caught("02", "say_hello<<<", "if (false) say_hello<<<", "CPU: goodbye", "hello from block 0")

    def test_04_one_row_gets_no_child(self):
        self.assert_caught("04", "if (blocks > 0)", "if (length > 1)", r"FAIL .* 1 of 6 wrong; \[0\]")

    def test_05_is_not_saved_by_the_previous_result(self):
        old, new = "kernel<<<", "if (kernel == multiply_naive) kernel<<<"
        self.assert_caught("05", old, new, r"PASS naive\nFAIL tiled: 4096 of 4096 wrong; \[0\] is NaN")


class NanResult(Mutation):
    def test_05_one_element(self):
        old = "col < s.n) c[row * s.n + col] = sum;"
        new = 'col < s.n) c[row * s.n + col] = row == 130 && col == 66 ? nanf("") : sum;'
        self.assert_caught("05", old, new, r"FAIL tiled: 1 of 8777 wrong; \[8776\] is NaN")


class Buffers(unittest.TestCase):
    def test_device_buffer_owns_moves_and_refuses(self):
        with edited_copy(ROOT, "01", None) as folder:
            shutil.copy(Path(__file__).with_name("device_buffer_probe.cu"), folder / "main.cu")
            _, result = check("01", folder)
        self.assertEqual(result["stdout"].count("PASS "), 6, result)
        self.assertNotIn("FAIL", result["stdout"])
        self.assertIn("cudaErrorMemoryAllocation", result["stderr"])
