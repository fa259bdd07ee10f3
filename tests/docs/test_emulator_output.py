from support import SampleCourse, block, sync_docs

PROGRAM = """#include <cstdio>
__global__ void answer() { printf("first\\nanswer %d\\n", 6 * 7); }
int main() {
  answer<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
"""
OVERRUN = """__global__ void overrun(int* p) { p[1] = 0; }
int main() {
  int* p = nullptr;
  cudaMalloc(&p, sizeof(int));
  overrun<<<1, 1>>>(p);
  return cudaFree(p);
}
"""


class Output(SampleCourse):
    def test_drift_is_reported_then_mended(self):
        self.write(self.SOURCE, PROGRAM)
        self.write(self.PAGE, block("output: 07 tail=1", "text", "answer 41"))
        self.assert_refused("+answer 42")
        self.assertEqual(sync_docs(self.root).returncode, 0)
        self.assertEqual(self.read(self.PAGE), block("output: 07 tail=1", "text", "answer 42"))

    def test_a_failed_build_is_not_taken_for_a_failed_run(self):
        self.write(self.SOURCE, "#error does not build\n")
        self.write(self.PAGE, block("output: 07 fails", "text"))
        self.assert_refused("does not build")

    def test_the_runner_answers_in_the_language_of_the_page(self):
        self.write(self.SOURCE, OVERRUN)
        for page in (self.PAGE, self.TWIN):
            self.write(
                page, block('runner: 07 fails from="out-of-b" head=2', "console", "$ scripts/runner sanitize 07")
            )
        self.assert_refused("+lessons/07-sample/main.cu:1: error: A kernel wrote outside an array. [out-of-bounds]")
        self.assertEqual(sync_docs(self.root).returncode, 0)
        self.assertEqual(len(self.read(self.PAGE).splitlines()), 6)
        self.assertRegex(self.read(self.TWIN), "sanitize 07\nlessons/07-sample/main.cu:1: .*核函数")

    def test_the_blocks_of_a_skipped_lesson_are_left_alone_and_named(self):
        manifest = self.SOURCE.replace("main.cu", "lesson.json")
        self.write(manifest, self.read(manifest).replace('"main.cu"]', '"main.cu"], "libraries": ["m"]'))
        self.write(self.SOURCE, '#include <cstdio>\nint main() { puts("no such library"); return 77; }\n')
        page = block("output: 07", "text", "kept") + block("shell: 07", "console", "$ false", "kept")
        self.write(self.PAGE, page)
        done = sync_docs(self.root)
        self.assertEqual((done.returncode, self.read(self.PAGE)), (0, page), done.stderr)
        for line in (1, 5):
            self.assertIn(f"{self.PAGE}:{line}: not checked, and left as it is: no such library", done.stderr)

    def test_excerpts(self):
        for options, shown in [('from=2 until="[25]"', "234"), ("head=4 tail=2", "34"), ("from=6", "6")]:
            with self.subTest(options):
                self.write(self.PAGE, block(f"runner: 07 {options}", "console", "$ seq 6", *shown))
                self.assert_in_sync()
        self.write(self.PAGE, block("runner: 07 from=7", "console", "$ seq 6"))
        self.assert_refused("'from' matches no line")
