"""The real CMake and ninja on cmake/ and lessons/CMakeLists.txt, with stand-ins for nvcc and the driver."""

import json
import os
import shutil
import subprocess

from fake_machine import PROJECT, MachineTest

PROJECT_FILE = """
cmake_minimum_required(VERSION 3.22)
project(lessons LANGUAGES NONE)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(SearchPaths)
include(Layout)
include(Toolkit)
enable_testing()
add_custom_target(emulator)
add_subdirectory(lessons)
find_package(stray CONFIG QUIET)
message(STATUS "stray: ${stray_FOUND}")
"""


class LessonTargets(MachineTest):
    def setUp(self):
        super().setUp()
        self.add("g++", "12")
        shutil.copytree(PROJECT / "cmake", self.checkout / "cmake")
        self.write(self.checkout / "CMakeLists.txt", PROJECT_FILE)
        self.write(self.checkout / "lessons/CMakeLists.txt", (PROJECT / "lessons/CMakeLists.txt").read_text())
        self.add_lesson("00-passes", 'echo "path=$LD_LIBRARY_PATH"', rdc=True, libraries=["cudadevrt"])
        self.build = self.checkout / "build"

    def add_lesson(self, name, script, **fields):
        self.write(self.checkout / "lessons" / name / "main.cu", f"#!/bin/sh\n{script}")
        self.write(self.checkout / "lessons" / name / "lesson.json", json.dumps({"sources": ["main.cu"], **fields}))

    def tool(self, name, *arguments, succeeds=True):
        result = subprocess.run(
            [shutil.which(name), *arguments],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        return result.stdout

    def configure(self, *options, **keywords):
        ninja = f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}"
        return self.tool("cmake", "-S", self.checkout, "-B", self.build, "-GNinja", ninja, *options, **keywords)

    def compile(self, *options, **keywords):
        (self.machine / "calls").write_text("")
        return self.tool("cmake", "--build", self.build, *options, **keywords)

    def test_lessons_pass_skip_and_fail_by_their_status_on_the_emulator(self):
        self.add("nvcc", "13.0")
        self.configure("-DCUDA_LESSONS_ON=cpu")
        self.add_lesson("01-skips", "exit 77")
        self.add_lesson("02-fails", "exit 1")
        self.compile()
        self.assertRegex("\n".join(self.calls()), "-cudart shared .* -rdc=true .* -lcudadevrt -o 00-passes")
        self.assertNotIn("Werror", "".join(self.calls()))
        report = self.tool("ctest", "--test-dir", self.build, "-V", "-L", "lesson", succeeds=False)
        for expected in (r"00-passes \.+ +Passed", r"01-skips \.+\*+Skipped", r"02-fails \.+\*+Failed"):
            self.assertRegex(report, expected)
        self.assertIn(f"path={self.build}/lib/cuda-lessons/emulator", report)
        self.compile()
        self.assertEqual(self.calls(), [])

    def test_a_gpu_is_targeted_and_ci_makes_warnings_errors(self):
        self.add("nvcc", "13.0")
        self.add_gpu("580.95.05", "8.6")
        self.configure("-DCUDA_LESSONS_WERROR=ON")
        self.compile("--target", "lesson-00-passes")
        self.assertRegex(self.calls("nvcc")[-1], "code=sm_86 .*-Werror=all-warnings")
        self.assertIn("path=\n", self.tool("ctest", "--test-dir", self.build, "-V", "-L", "gpu"))

    def test_only_a_lesson_that_asks_is_built_for_sm_90a(self):
        self.add("nvcc", "13.0")
        self.add_gpu("580.95.05", "9.0")
        self.add_lesson("27-hopper", "", sm_90a=True)
        self.configure()
        self.compile("--target", "lesson-27-hopper")
        self.assertIn("arch=compute_90a,code=sm_90a ", self.calls("nvcc")[-1])
        self.compile("--target", "lesson-00-passes")
        self.assertIn("arch=compute_90,code=sm_90 ", self.calls("nvcc")[-1])

    def test_an_unusable_gpu_is_reported_and_gpu_never_falls_back(self):
        self.add("nvcc", "13.0")
        self.add_gpu("580.95.05", "6.1")
        self.assertIn("sm_61", self.configure())
        self.configure("-DCUDA_LESSONS_ON=gpu", succeeds=False)

    def test_a_toolkit_that_appears_later_is_picked_up(self):
        self.add("nvcc", "11.5")
        self.assertIn("lessons are left out", self.configure())
        self.assertIn("Skipped", self.tool("ctest", "--test-dir", self.build))
        self.add("nvcc", "13.0", at=self.private_nvcc)
        self.compile()
        self.assertTrue(os.access(self.build / "lessons/00-passes", os.X_OK))

    def test_a_lesson_is_skipped_until_the_toolkit_has_cublas(self):
        self.add("nvcc", "13.0")
        self.add_lesson("25-links", "true", libraries=["cublas"])
        self.configure()
        self.compile()
        report = self.tool("ctest", "--test-dir", self.build, "-V")
        self.assertRegex(report, r"(?s)needs cuBLAS. scripts/runner check 25.*25-links \.+\*+Skipped")
        self.write("usr/include/cublas_v2.h")
        self.compile()
        self.assertRegex(self.tool("ctest", "--test-dir", self.build), r"25-links \.+ +Passed")

    def test_passing_kernels_are_not_a_pass_for_a_pytorch_lesson(self):
        self.add("nvcc", "13.0")
        self.add_lesson("29-torch", "true", pytorch={"script": "check.py"})
        self.write(self.build / "bin/runner", '#!/bin/sh\n[ "$*" = "check 29 --on cpu" ] && exit 3').chmod(0o755)
        self.configure()
        self.compile()
        report = self.tool("ctest", "--test-dir", self.build)
        self.assertRegex(report, r"29-torch \.+\*+Skipped")
        self.assertRegex(report, r"29-torch.kernels \.+ +Passed")

    def test_a_broken_manifest_fails_only_its_own_target(self):
        self.add("nvcc", "13.0")
        self.write(self.checkout / "lessons/01-broken/lesson.json", "{")
        self.configure()
        self.compile("--target", "lesson-00-passes")
        self.assertIn("01-broken/lesson.json is not valid JSON", self.compile(succeeds=False))

    def test_an_active_anaconda_supplies_no_library_unless_asked(self):
        self.write("anaconda/conda-meta/history")
        self.write("anaconda/lib/cmake/stray/strayConfig.cmake")
        self.environment["PATH"] += f":{self.machine}/anaconda/bin"
        self.assertIn("stray: 0", self.configure())
        self.assertIn("stray: 1", self.configure(f"-DCMAKE_PREFIX_PATH={self.machine}/anaconda"))
