import shutil

from fake_machine import MachineTest


class ToolkitTest(MachineTest):
    def setUp(self):
        super().setUp()
        self.add_build_tools()

    def run_lesson(self, *options, **keywords):
        return self.run_script("run", "03", *options, **keywords)


class AlreadyInstalled(ToolkitTest):
    def test_the_one_on_path_is_left_to_the_runner(self):
        self.add("nvcc", "12.4")
        self.assert_used_nvcc(self.run_lesson(), "")
        self.assert_installed_nothing()

    def test_one_that_is_merely_off_path_is_found(self):
        for folder in ("opt/cuda", "usr/local/cuda-12.4", "usr/local/cuda-12.9", "usr/local/cuda", "elsewhere"):
            with self.subTest(folder):
                nvcc = self.add("nvcc", "12.4", at=f"{folder}/bin/nvcc")
                self.assert_used_nvcc(self.run_lesson(CUDA_HOME=str(self.machine / "elsewhere")), nvcc)
                self.assert_installed_nothing()

    def test_cudacxx_is_never_second_guessed(self):
        self.assert_used_nvcc(self.run_lesson(CUDACXX="/no/such/nvcc"), "/no/such/nvcc")
        self.assert_installed_nothing()

    def test_an_old_one_on_path_is_passed_over_with_the_reason(self):
        self.add("nvcc", "11.5")
        result = self.run_lesson()
        self.assertIn("this is 11.5", result.stderr)
        self.assert_used_nvcc(result, self.private_nvcc)

    def test_of_two_the_one_for_the_driver_wins_until_the_driver_changes(self):
        self.add("nvcc", "13.0")
        older = self.add("nvcc", "12.4", at="usr/local/cuda-12.4/bin/nvcc")
        self.add_gpu("550.54.14", "8.6")
        self.assert_used_nvcc(self.run_lesson(), older)
        self.add_gpu("580.95.05", "8.6")
        self.assert_used_nvcc(self.run_lesson(), "")

    def test_an_older_gcc_that_is_installed_saves_a_download(self):
        self.add("g++", "14")
        self.add("g++", "12", at="usr/bin/g++-12")
        self.add("nvcc", "12.0")
        self.assertIn("\ng++=12\n", self.run_lesson().stdout)
        self.assert_installed_nothing()
        self.assertIn("\ng++=14\n", self.run_script("doctor").stdout)

    def test_a_conda_toolkit_is_paired_with_its_own_compiler(self):
        self.write("env/conda-meta/history")
        self.add("nvcc", "12.9", at="env/bin/nvcc")
        self.add("g++", "11", at="env/bin/g++")
        self.assertIn("\ng++=11\n", self.run_lesson(CUDA_HOME=str(self.machine / "env")).stdout)

    def test_one_that_cannot_compile_is_replaced(self):
        self.add("g++", "14")
        self.add("nvcc", "12.0")
        result = self.run_lesson()
        self.assertIn("unsupported GNU version", result.stderr)
        self.assert_used_nvcc(result, self.private_nvcc)

    def test_the_emulator_needs_no_toolkit_for_the_gpu(self):
        self.add("nvcc", "13.0")
        self.add("conda")
        self.add_gpu("550.54.14", "8.6")
        self.assert_used_nvcc(self.run_lesson("--on", "cpu"), "")
        self.assert_installed_nothing()

    def test_offline_the_wrong_one_still_serves_and_the_download_is_tried_again(self):
        self.add("nvcc", "13.0")
        self.add("conda")
        self.add_gpu("550.54.14", "8.6")
        self.write("fail-conda")
        self.assert_used_nvcc(self.run_lesson(), "")
        self.remove("fail-conda")
        self.assert_used_nvcc(self.run_lesson(), self.private_nvcc)


class FromConda(ToolkitTest):
    def setUp(self):
        super().setUp()
        self.add("conda")

    def test_the_release_follows_driver_gpu_and_host(self):
        own_compiler = " gxx=12 sysroot_linux-64=2.28"
        for driver, capability, gcc, glibc, expected in [
            ("595.45.04", "8.6", "12", "2.36", "13.0"),
            ("595.45.04", "6.1", "12", "2.36", "12.9"),
            ("595.45.04", "13.0", "12", "2.36", "13.0"),
            ("572.16", "12.0", "12", "2.36", "12.8"),
            ("550.54.14", "8.6", "13", "2.39", "12.4"),
            ("525.60.13", "7.5", "11", "2.35", "12.0"),
            ("535.54.03", "8.6", "13", "2.39", "12.2" + own_compiler),
            ("575.51.03", "6.1", "14", "2.41", "12.9" + own_compiler),
            ("595.45.04", "8.6", "15", "2.42", "13.2"),
            ("580.65.06", "8.6", "15", "2.42", "13.0" + own_compiler),
        ]:
            with self.subTest(driver=driver, capability=capability, gcc=gcc, glibc=glibc):
                shutil.rmtree(self.toolchain, ignore_errors=True)
                self.add_gpu(driver, capability)
                self.add("g++", gcc)
                self.write("glibc", glibc)
                result = self.run_lesson()
                self.assertEqual(self.the_call("conda").partition("cuda-version=")[2], expected)
                self.assertIn(f"\ng++={12 if 'gxx' in expected else gcc}\n", result.stdout)

    def test_wsl_keeps_nvidia_smi_off_path(self):
        self.add("nvidia-smi", at="usr/lib/wsl/lib/nvidia-smi")
        self.write("gpus", "Test GPU, 560.94, 8.9")
        self.run_lesson()
        self.assertIn("cuda-version=12.6", self.the_call("conda"))

    def test_a_gpu_that_no_toolkit_supports_is_reported_once(self):
        self.add_gpu("470.256.02", "3.5")
        self.assertIn("sm_35) with driver 470.256.02", self.run_lesson().stderr)
        self.assertIn("cuda-version=13.0", self.the_call("conda"))
        self.assertEqual(self.run_lesson().stderr, "")

    def test_pypi_steps_in_when_conda_fails(self):
        self.write("fail-conda")
        self.assert_used_nvcc(self.run_lesson(), self.private_nvcc)
        self.the_call("pip")


class FromPypi(ToolkitTest):
    def test_every_wheel_is_pinned_and_the_links_are_made(self):
        said = self.run_lesson().stderr
        self.assertRegex(said, rf"into {self.toolchain}/cuda, about \d+ MB to download: nvidia.*\npip is working")
        self.assertRegex(
            self.the_call("pip"), r"--no-deps \S+nvcc==(\S+) \S+nvvm==\1 \S+crt==\1 \S+time==\S+ \S+cccl=="
        )
        self.assertTrue((self.toolchain / "cuda/lib64/libcudart.so").exists())

    def test_a_gpu_that_needs_cuda_12_gets_the_emulator_until_conda_appears(self):
        self.add_gpu("550.54.14", "8.6")
        self.assertIn("the right toolkit is CUDA 12.4", self.run_lesson().stderr)
        self.add("conda")
        self.run_lesson()
        self.assertEqual([folder.name for folder in self.toolchain.glob("cuda-*")], ["cuda-12.4-conda"])

    def test_an_interrupted_install_is_not_mistaken_for_a_whole_one(self):
        self.write("kill-pip", "KILL")
        self.run_lesson(status=-9)
        self.assertFalse((self.toolchain / "cuda").exists())
        self.remove("kill-pip")
        self.assert_used_nvcc(self.run_lesson(), self.private_nvcc)
        self.the_call("pip")

    def test_a_toolkit_that_cannot_compile_is_not_kept(self):
        self.write("fail-nvcc")
        self.assertIn("no working nvcc", self.run_lesson(status=3).stderr)
        self.assertEqual(list(self.toolchain.glob("cuda*")), [])

    def test_a_failed_download_names_the_next_step(self):
        self.write("fail-pip")
        result = self.run_lesson(status=3)
        self.assertIn("pip config list", result.stderr)
        self.assertEqual(result.stdout, "")

    def test_a_compiler_newer_than_every_toolkit_downloads_nothing(self):
        self.add("g++", "30")
        self.assertIn("gcc 30", self.run_lesson(status=3).stderr)
        self.assert_installed_nothing()


class Libraries(ToolkitTest):
    def run_program(self, *options):
        return self.run_script("run", *options, "--on", "gpu")

    def test_cublas_is_added_once_and_only_when_asked_for(self):
        self.run_program("03")
        self.assertNotIn("cublas", self.the_call("pip"))
        self.assertIn("420 MB", self.run_program("a.cu", "-l", "cublas").stderr)
        self.assertIn("cuda-toolkit[cublas]==13.0.*", self.the_call("pip"))
        self.run_program("a.cu", "-lcublas")
        self.assert_installed_nothing()
        self.assertTrue((self.toolchain / "cuda/lib/libcublas.so").exists())

    def test_a_lesson_brings_cublas_only_when_it_is_named(self):
        manifest = '{"title": {"en": "Big Tools", "zh": "库"},\n"libraries": [\n"cublas"\n]}'
        folder = self.write(self.checkout / "lessons/25-libraries/lesson.json", manifest).parent
        self.write(self.checkout / "lessons/26-fast/lesson.json", '{"libraries": [], "bench": {"peers": "cublas"}}')
        for operands in (["--all"], ["26"], ["250"], ["03", "--timeout", "25"]):
            self.assertNotIn("420 MB", self.run_script("check", *operands, "--on", "gpu").stderr)
        for name in ("25", "025", "２５", "libraries", "25-libraries", "big tools", "库", f"{folder}/"):
            with self.subTest(name):
                self.assertIn("420 MB", self.run_script("check", "03", name, "--on", "gpu").stderr)
                (self.toolchain / "cuda/include/cublas_v2.h").unlink()
        self.assertIn("420 MB", self.run_script("bench", "26", "--on", "gpu").stderr)

    def test_an_include_brings_curand(self):
        self.add("conda")
        self.write("dice.cu", "#include <curand_kernel.h>\n")
        self.run_program(str(self.machine / "dice.cu"))
        self.assertTrue(self.calls("conda")[-1].endswith("libcurand-dev cuda-version=13.0"))

    def test_the_users_own_toolkit_is_left_alone(self):
        self.add("nvcc", "13.0")
        self.run_program("a.cu", "-lcublas")
        self.assert_installed_nothing()
