"""The page of `--html`, in headless Chromium with no network."""

import html
import json
import re
import unittest

from browser import CHROMIUM, loaded_document
from profiling import HABITS, ProfileTest, line_with

WATCH = "<script>const errors = []; addEventListener('error', (event) => errors.push(event.message));</script>"
DRIVE = """<pre id="seen"></pre><script>
{
  const seen = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  const shapes = (kind) => all(`#picture rect.${kind}:not(.swatch)`);
  const click = (selector, words) => all(selector).find((node) => node.textContent.includes(words)).click();
  const launch = (words) => {
    const select = document.querySelector("select");
    select.selectedIndex = all("option").findIndex((option) => option.textContent.includes(words));
    select.dispatchEvent(new Event("change"));
  };
  try { STEPS } catch (error) { errors.push(String(error)); }
  document.getElementById("seen").textContent = JSON.stringify({ ...seen, errors });
}
</script>"""


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(ProfileTest):
    def write(self, source, *arguments):
        self.profile("--html", "page.html", source, *arguments)
        return (self.folder / "page.html").read_text()

    def browse(self, page, steps):
        """Runs `steps` once the page has loaded, and returns what they put into `seen`."""
        driven = self.folder / "driven.html"
        driven.write_text(page.replace("<body>", "<body>" + WATCH, 1) + DRIVE.replace("STEPS", steps))
        document = loaded_document(driven.as_uri())
        found = re.search(r'<pre id="seen">(.+?)</pre>', document, re.S)
        self.assertTrue(found, document)
        seen = json.loads(html.unescape(found[1]))
        self.assertEqual(seen.pop("errors"), [])
        return seen

    def test_it_opens_on_the_wasteful_store_and_steps_through_warps(self):
        page = self.write(HABITS, "--", "naive")
        self.assertNotRegex(page, r"\b(src|href)=|url\(|@import")
        steps = """
          seen.line = text(".row[aria-pressed=true] .number");
          seen.bar = document.querySelector(".row[aria-pressed=true]").style.getPropertyValue("--total");
          seen.caption = text("#caption");
          seen.stride = text("#picture .heading");
          seen.store = ["lane", "sector", "full", "packed"].map((kind) => shapes(kind).length);
          click("#next", "");
          seen.warp = text("#warp");
          seen.address = shapes("lane")[1].textContent;
          click("button.row", "= in[y * N + x]");
          seen.load = ["lane", "sector", "full", "packed"].map((kind) => shapes(kind).length);
        """
        expected = {
            "line": str(line_with("out[x * N + y] =")),
            "bar": "100%",
            "caption": "This warp needs 128 bytes, but 1,024 bytes move: 88% of the traffic is wasted.",
            "stride": "The warp's lanes 0, 1, 2, 3, … touch the 4-byte elements 0, 128, 256, 384, …",
            "store": [32, 32, 0, 4],
            "warp": "Block (0,0,0), warp 1 (example 2 of 8)",
            "address": "Lane 1: element 129, byte 516 of its array",
            "load": [32, 4, 4, 0],
        }
        self.assertEqual(self.browse(page, steps), expected)

    def test_banks_queues_and_branches_in_chinese(self):
        steps = """
          seen.language = document.documentElement.lang;
          const turns = () => [shapes("used").length, shapes("late").length];
          for (const kernel of ["tiled<0>", "tiled<1>"]) {
            launch(kernel);
            click("button.row", "= tile[threadIdx.x]");
            click("#activities button", "读共享内存");
            seen[kernel] = turns();
          }
          launch("histogram");
          seen.histogram = turns();
          launch("iterate_odd");
          click("button.row", "threadIdx.x % 2");
          seen.branch = [shapes("lane").length, shapes("waiting").length];
          seen.gaps = [];
          for (const option of all("option")) {
            launch(option.textContent);
            for (const row of all("button.row")) {
              row.click();
              for (const activity of all("#activities button")) {
                activity.click();
                seen.gaps.push(...(document.querySelector("#detail").innerHTML.match(/undefined|NaN/g) ?? []));
              }
            }
          }
        """
        expected = {
            "language": "zh-CN",
            "tiled<0>": [1, 31],
            "tiled<1>": [32, 0],
            "histogram": [4, 28],
            "branch": [32 + 16 + 16, 32],
            "gaps": [],
        }
        self.assertEqual(self.browse(self.write(HABITS, "--lang=zh", "--", "all"), steps), expected)

    def test_source_and_file_names_stay_text(self):
        name = "<img id=made> &amp; @DATA@ 转置.cu"
        comment = "// </script><!-- <script><b id=made>{line} @SCRIPT@ 注释"
        source = f"__global__ void k(int* a) {{ a[threadIdx.x * 32] = 1; }}  {comment}\r\n"
        source += "int main() { int* a; cudaMalloc(&a, 4096); k<<<1, 32>>>(a); cudaFree(a); }\r\n"
        (self.folder / name).write_bytes(source.encode("gbk"))
        steps = """
          seen.made = all("#made").length;
          seen.names = [document.title, text("#source h2"), text("#advice button")];
          seen.code = text("button.row .code");
        """
        seen = self.browse(self.write(name), steps)
        self.assert_has(seen, made=0, names=[f"Profile of {name}", name, f"{name}:1"])
        self.assertEqual(seen["code"], source.splitlines()[0])

    def test_its_size_does_not_follow_the_launch(self):
        small = len(self.write(HABITS, "--", "counter"))
        self.assertLess(len(self.write(HABITS, "--", "huge")), small + 1000)
        self.assertLess(len(self.write(HABITS, "--", "many")), 500_000)
