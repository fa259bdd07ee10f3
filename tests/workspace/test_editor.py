import json
import os
import re
import shutil
import subprocess
import unittest

from sample import WorkspaceTest

ANSWER = """#include "check.cuh"
#include "helper.cuh"
__global__ void kernel(float* values) {
  __shared__ float tile[kTile];
  tile[threadIdx.x] = sqrtf(__shfl_down_sync(~0U, values[blockIdx.x], 1));
  __syncthreads();
  atomicAdd(values, tile[0] + __reduce_add_sync(~0U, 1));
  printf("%d", warpSize);
  misspelt();
}
void launch(float* values) {
  kernel<<<dim3(2, 2), kTile>>>(values);
  CUDA_CHECK(cudaDeviceSynchronize());
}
"""


@unittest.skipUnless(shutil.which("clangd"), "clangd is not installed")
class Editor(WorkspaceTest):
    def clangd_errors(self, path):
        log = subprocess.run(["clangd", f"--check={path}", "--check-lines=1"], capture_output=True, text=True).stderr
        self.assertIn("All checks completed", log)
        return re.findall(r"^E\[.*?\] \[\w+\] (.*)", log, re.M)

    def test_clangd_finds_the_one_real_mistake_in_a_moved_workspace(self):
        self.add_exercise("c-third", helper="constexpr int kTile = 32;\n")
        self.runner("init", ".")
        self.first.write_text(ANSWER)
        moved = self.folder.rename(self.root / "moved")
        (error,) = self.clangd_errors(moved / self.first.name)
        self.assertIn("misspelt", error)

    def test_a_new_project_is_clean(self):
        self.runner("new", "project", cwd=self.root)
        self.assertEqual(self.clangd_errors(self.root / "project/saxpy.cu"), [])
        settings = json.loads((self.root / "project/.vscode/settings.json").read_text())
        self.assertTrue(os.path.samefile(settings["C_Cpp.default.compilerPath"], os.environ["CUDACXX"]))
