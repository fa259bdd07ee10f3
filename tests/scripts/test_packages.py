from fake_machine import MachineTest


class Apt(MachineTest):
    def test_a_bare_machine_gets_tools_then_pip_then_nvcc(self):
        result = self.run_script("run", "03")
        tools, pip = self.calls("apt-install")
        self.assertRegex(tools, r"--no-remove g\+\+ cmake ninja-build .*libzstd-dev")
        self.assertNotRegex(tools, "gtest|openblas|python|nvidia")
        self.assertTrue(pip.endswith(" python3-pip"))
        self.assert_used_nvcc(result, self.private_nvcc)
        self.assertNotIn("is working", result.stdout)

    def test_only_what_is_missing_is_installed_after_saying_what_where_and_how_large(self):
        self.add_build_tools()
        self.remove("usr/include/lz4.h")
        self.remove("usr/bin/ninja")
        said = self.run_script("list").stderr
        self.assertTrue(self.the_call("apt-install").endswith("--no-remove ninja-build liblz4-dev"))
        self.assertIn("(/usr), about 4 MB to download: ninja-build liblz4-dev\napt-get is working", said)

    def test_openblas_comes_with_the_first_program_that_links_cublas(self):
        self.add_build_tools()
        self.add("nvcc", "12.9", at="opt/cuda/bin/nvcc")
        self.run_script("run", "a.cu", "-l", "m")
        self.assertEqual(self.calls("apt-install"), [])
        self.run_script("run", "a.cu", "-l", "cublas")
        self.assertTrue(self.the_call("apt-install").endswith("--no-remove libopenblas0-pthread"))

    def test_bubblewrap_comes_only_for_marking_and_a_failure_to_get_it_is_left_to_the_runner(self):
        self.add_build_tools()
        self.add("nvcc", "12.9", at="opt/cuda/bin/nvcc")
        for arguments in (["check", "06a"], ["grade", "--help"], ["grade", "class.zip", "--no-sandbox"]):
            self.run_script(*arguments)
            self.assertEqual(self.calls("apt-install"), [])
        self.write("fail-apt-install")
        self.assertIn("arg=grade", self.run_script("grade", "class.zip").stdout)
        self.assertTrue(self.the_call("apt-install").endswith("--no-remove bubblewrap"))

    def test_sudo_keeps_the_proxy(self):
        self.write("user")
        self.add("sudo")
        self.run_script("list")
        self.assertRegex(self.calls("sudo")[-1], r"--preserve-env=\S*http_proxy,https_proxy\S* apt-get .* install")

    def test_a_failed_update_does_not_stop_the_install(self):
        self.write("fail-apt-update")
        self.assertIn("arg=list", self.run_script("list").stdout)

    def test_a_failed_install_names_the_packages(self):
        self.write("fail-apt-install")
        said = self.run_script("list", status=3).stderr
        self.assertIn("apt failed", said)
        self.assertIn("sudo apt-get install g++ cmake", said)

    def test_ubuntu_22_04_borrows_toml_headers_from_its_own_mirror(self):
        self.write("jammy")
        self.write("apt-lacks", "libtomlplusplus-dev")
        self.run_script("list")
        self.assertNotIn("toml", self.the_call("apt-install"))
        self.assertIn("libtomlplusplus-dev deb http://mirror.example/ubuntu/ noble", self.the_call("apt-download"))
        self.assertTrue((self.toolchain / "headers/include/toml++/toml.h").exists())

    def test_the_tests_run_where_apt_has_no_chromium(self):
        self.add_build_tools()
        self.add("nvcc", "12.9", at="opt/cuda/bin/nvcc")
        self.write("apt-lacks", "chromium\n")
        self.run_script(script="scripts/test", CUDA_LESSONS_BROWSER="ON")
        self.assertNotIn("chromium", self.the_call("apt-install"))
        self.assertTrue(self.calls("ctest"))

    def test_the_test_script_adds_test_packages_and_passes_arguments_to_ctest(self):
        self.add_build_tools()
        nvcc = self.add("nvcc", "12.9", at="opt/cuda/bin/nvcc")
        self.run_script("-L", "lesson", "--lang", "zh", script="scripts/test")
        self.assertRegex(self.the_call("apt-install"), "libgtest-dev .*libopenblas.* bubblewrap")
        self.assertNotIn("chromium", self.the_call("apt-install"))
        self.assertIn(f"-DBUILD_TESTING=ON -DCUDA_LESSONS_NVCC={nvcc}", self.the_call("configure"))
        self.assertNotIn("WERROR", self.the_call("configure"))
        self.assertRegex(self.the_call("ctest"), "--no-tests=error .* -L lesson$")

        self.write("fail-ctest")
        self.run_script(script="scripts/test", status=1, CUDA_LESSONS_WERROR="ON", CUDA_LESSONS_BROWSER="ON")
        self.assertRegex(self.the_call("apt-install"), "--no-remove chromium$")
        self.assertIn("-DCUDA_LESSONS_WERROR=ON", self.the_call("configure"))


class WithoutRoot(MachineTest):
    def setUp(self):
        super().setUp()
        self.write("user")
        self.add("conda", at="home/miniforge3/bin/conda")

    def test_conda_provides_everything(self):
        said = self.run_script("list").stderr
        self.assertRegex(self.the_call("conda"), "--override-channels --channel conda-forge gxx=12 .* zstd")
        self.assertRegex(said, rf"into {self.toolchain}/tools, about \d+ MB to download: gxx.*\nconda is working")
        self.assertIn(f"-DCMAKE_CXX_COMPILER={self.toolchain}/tools/bin/g++", self.the_call("configure"))

    def test_sudo_that_refuses_is_passed_over(self):
        self.add("sudo")
        self.write("fail-sudo")
        self.run_script("list")
        self.the_call("conda")

    def test_an_old_compiler_takes_the_systems_libraries_with_it(self):
        self.add_build_tools(gcc="9")
        self.run_script("list")
        self.assertRegex(self.the_call("conda"), "gxx=12 .* fmt ")
        self.assertNotIn("ninja", self.the_call("conda"))

    def test_a_mirror_that_is_listed_as_a_channel_is_used(self):
        self.write("condarc", "channels:\n  - https://mirror.example/cloud/conda-forge/\n  - defaults")
        self.run_script("list")
        self.assertIn("--channel https://mirror.example/cloud/conda-forge/ gxx", self.the_call("conda"))

    def test_an_interrupted_install_starts_over(self):
        self.write("kill-conda", "KILL")
        self.run_script("list", status=-9)
        self.assertFalse((self.toolchain / "tools").exists())
        self.remove("kill-conda")
        self.run_script("list")
        self.assertRegex(self.the_call("conda"), "^conda create .* gxx")

    def test_a_failed_addition_loses_nothing(self):
        self.run_script("list")
        self.write("fail-conda")
        self.assertIn("conda failed", self.run_script(script="scripts/test", status=3).stderr)
        self.run_script("list")
        self.assert_installed_nothing()

    def test_with_no_conda_either_it_names_both_ways(self):
        self.remove("home/miniforge3/bin/conda")
        self.assertRegex(self.run_script("list", status=3).stderr, r"sudo apt-get install g\+\+.*\n.*install conda")
        self.assert_installed_nothing()
