"""Each guard, in each kind of confinement. Where it can, a test first shows the deed succeed with no sandbox."""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

from confined import CANARY, SandboxTest, require_bubblewrap, require_landlock, require_root

WAITS = f"id -u > user; echo {CANARY} > note; until [ -e go ]; do sleep 0.1; done"


def processes_with(word):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            words = (folder / "cmdline").read_bytes().split(b"\0")[:-1]
        except OSError:
            continue
        if words and words[-1] == word.encode():
            found.append((int(folder.name), Path(os.fsdecode(words[0])).name))
    return found


class Guards:
    """What holds in every kind."""

    def assert_ended(self, ended, ending, code=None):
        self.assertEqual((ended.kind, ended.ending), (self.kind, ending), ended)
        if code is not None:
            self.assertEqual(ended.code, code, ended)

    def assert_refused(self, *command, **settings):
        self.assertEqual(self.run_job(*command, confined=0, **settings)[1:3], ("exited", 0))
        ended = self.run_job(*command, **settings)
        self.assert_ended(ended, "exited")
        self.assertNotEqual(ended.code, 0, command)
        self.assertNotIn(CANARY, ended.output)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def start_waiting_job(self):
        process = self.start("/bin/sh", "-c", WAITS, str(self.top))
        self.wait_until((self.folder / "note").exists)
        return process, self.folder

    def test_a_job_works_in_its_folder_and_the_teacher_gets_its_files(self):
        ended = self.shell("echo made > file; echo said; echo lost > /dev/null; chmod 0 .")
        self.assertEqual(ended[1:], ("exited", 0, "said\n"))
        self.assertEqual((self.folder / "file").read_text(), "made\n")
        self.assertEqual((self.folder / "file").stat().st_uid, self.home.stat().st_uid)
        self.assertEqual(self.folder.stat().st_mode & 0o777, 0o700)

    def test_a_crash_is_told_from_an_exit_with_the_same_status(self):
        self.assert_ended(self.run_job(self.misbehave, "crash"), "signalled", signal.SIGSEGV)
        self.assert_ended(self.shell("exit 139"), "exited", 139)

    def test_no_network_even_with_a_gpu(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            for gpu in (0, 1):
                self.assert_refused(self.misbehave, "connect", listener.getsockname()[1], gpu=gpu)

    def test_no_local_service_even_where_its_socket_can_be_seen(self):
        for deed, kind in (("connect-local", socket.SOCK_STREAM), ("send-local", socket.SOCK_DGRAM)):
            path = self.top / deed / "socket"
            path.parent.mkdir()
            with socket.socket(socket.AF_UNIX, kind) as listener:
                listener.bind(str(path))
                path.chmod(0o777)
                if kind == socket.SOCK_STREAM:
                    listener.listen()
                for gpu in (0, 1):
                    self.assert_refused(self.misbehave, deed, path, readable=path.parent, gpu=gpu)

    def test_only_a_job_for_the_gpu_can_make_the_socket_that_the_driver_wants(self):
        self.assert_refused(self.misbehave, "make-local")
        self.assert_ended(self.run_job(self.misbehave, "make-local", gpu=1), "exited", 0)

    def test_secrets_cannot_be_read_even_among_the_tools(self):
        among_tools = self.write(self.prefix / "lib/marks/seed")
        for secret in (self.solution, among_tools, self.write(self.home / "exam.txt")):
            self.assert_refused("/bin/cat", secret, readable=self.prefix, secret=among_tools.parent)

    def test_the_compiler_cannot_read_them_either(self):
        compiler = shutil.which("gcc") or self.skipTest("there is no gcc")
        self.write(self.solution, f'const char* text = "{CANARY}";')
        script = 'printf "%s\\n" "$2" > a.c; "$1" -c a.c'
        self.assert_ended(self.shell(script, compiler, "#include <stdio.h>", readable=compiler), "exited", 0)
        # In two parts, since the sandbox would lead a whole path in an argument to the copies of the tools.
        for source in ('#include "/%s"', '__asm__(".incbin \\\\"/%s\\\\"");'):
            script = 'printf "$2\\n" "$3" > a.c; "$1" -c a.c'
            path = str(self.solution)[1:]
            self.assert_refused("/bin/sh", "-c", script, "sh", compiler, source, path, readable=[compiler, self.prefix])

    def test_a_toolkit_in_a_closed_home_works_through_links_and_keeps_its_modes(self):
        toolkit = self.home / "course/.toolchain/cuda-13"
        self.write(toolkit / "targets/include/header", "from the toolkit", 0o600)
        self.write(toolkit / "bin/tool", '#!/bin/sh\ncat "${0%/*}/../include/header"', 0o700)
        (toolkit / "include").symlink_to("targets/include")
        (toolkit.parent / "cuda").symlink_to(toolkit)
        (self.top / "cuda").symlink_to(toolkit)
        for folder in (toolkit / "bin", toolkit / "targets"):
            folder.chmod(0o700)
        linked = toolkit.parent / "cuda/bin/tool"
        wrapper = self.write(self.home / "bin/tool", f"#!/bin/sh\nexec '{linked}'", 0o755)
        for tool in (linked, self.top / "cuda/bin/tool", wrapper):
            ended = self.run_job(tool, readable=[tool, toolkit])
            self.assertEqual(ended[1:], ("exited", 0, "from the toolkit\n"))
        self.assertEqual({path.stat().st_mode & 0o777 for path in (self.home, toolkit / "bin/tool")}, {0o700})

    def test_the_teacher_can_name_further_tools(self):
        part = self.write(self.home / "opt/part", "needed")
        self.assertNotEqual(self.run_job("/bin/cat", part).code, 0)
        self.environment["RUNNER_SANDBOX_TOOLS"] = str(part.parent)
        self.assertEqual(self.run_job("/bin/cat", part).output, "needed\n")

    def test_the_teachers_files_and_the_tools_cannot_be_changed(self):
        for file in (self.write(self.home / "grades.csv"), self.write(self.emulator / "library")):
            self.assertNotEqual(self.shell('echo spoilt > "$1"', file).code, 0)
            self.assertEqual(file.read_text(), CANARY + "\n")

    def test_the_teachers_variables_cannot_be_read(self):
        self.assertIn(CANARY, self.shell("env", confined=0).output)
        ended = self.shell("env; cat /proc/$PPID/environ")
        self.assertIn(f"HOME={self.folder}", ended.output)
        self.assertNotIn(CANARY, ended.output)

    def test_jobs_cannot_read_or_signal_each_other(self):
        other, folder = self.start_waiting_job()
        process = next(number for number, name in processes_with(str(self.top)) if name == "sh")
        self.assert_refused("/bin/cat", folder / "note")
        self.assert_refused("/bin/sh", "-c", f"kill -0 {process}")
        if self.as_root:
            self.assertNotIn(self.shell("id -u").output, ("0\n", (folder / "user").read_text()))
        (folder / "go").touch()
        self.assert_ended(self.finish(other), "exited", 0)

    def test_a_job_cannot_end_its_warden_or_write_its_report(self):
        script = "kill -KILL $PPID; echo exited 0 >&3; echo exited 0 > /proc/$PPID/fd/3; exit 7"
        self.assert_ended(self.shell(f"exec 2> /dev/null; {script}"), "exited", 7)

    def test_processes_are_limited(self):
        ended = self.run_job(self.misbehave, "processes", 100)
        self.assertIn(int(ended.output), range(60, 64))

    def test_no_process_outlives_the_job(self):
        self.assert_ended(self.run_job(self.misbehave, "linger", self.top), "exited", 0)
        self.assertEqual(processes_with(str(self.top)), [])

    def test_no_process_outlives_a_runner_that_is_killed(self):
        self.environment["TMPDIR"] = str(self.top)
        self.start_waiting_job()[0].kill()
        self.wait_until(lambda: not processes_with(str(self.top)))

    def test_memory_is_limited_for_all_processes_together(self):
        self.assert_ended(self.run_job(self.misbehave, "memory", 16, memory=40), "memory")

    def test_cpu_time_is_limited_for_all_processes_together(self):
        ended = self.run_job(self.misbehave, "spin-in-turns", 8, cpu_seconds=1)
        self.assert_ended(ended, "signalled", signal.SIGXCPU)

    def test_sleep_is_limited(self):
        self.assert_ended(self.shell("sleep 30", seconds=0.3), "time")

    def test_waiting_for_a_core_costs_no_time(self):
        """Eight programs share one core, so the job takes twice its limit to use a third of it."""
        one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
        rivals = [
            subprocess.Popen([*one_core, self.misbehave, "spin", "300"], start_new_session=True) for _ in range(7)
        ]
        ended = self.run_job(self.misbehave, "spin", 150, seconds=0.5, before=one_core)
        for rival in rivals:
            rival.kill()
            rival.wait()
        self.assert_ended(ended, "exited", 0)

    def test_disk_is_limited_in_total(self):
        script = 'for i in $(seq "$1"); do head -c 1000000 /dev/zero > $i; done'
        self.assert_ended(self.shell(script, 3, disk=4), "exited", 0)
        self.assert_ended(self.shell(script, 8, disk=4), "signalled", signal.SIGXFSZ)
        self.assert_ended(self.shell("for i in $(seq 50); do : > $i; done", files=20), "signalled", signal.SIGXFSZ)

    def test_files_without_a_name_count_too(self):
        for where in ("disk", "memory"):
            self.assert_ended(self.run_job(self.misbehave, "nameless", where, disk=4), "signalled", signal.SIGXFSZ)

    def test_hiding_files_from_the_count_ends_the_job(self):
        self.assert_ended(self.shell("chmod 300 .; sleep 30"), "signalled", signal.SIGXFSZ)

    def test_output_is_limited(self):
        ended = self.shell("yes | head -c 1000000", output=1000)
        self.assert_ended(ended, "output")
        self.assertEqual(len(ended.output), 1000)

    def test_a_failure_of_the_sandbox_is_not_the_jobs(self):
        self.assertIn("says nothing about the answer", self.run_job(self.top / "missing", status=3))
        process, _ = self.start_waiting_job()
        os.kill(next(number for number, name in processes_with(str(self.top)) if name == self.warden.name), 9)
        self.assertIn("says nothing about the answer", self.finish(process, status=3))

    def test_a_failure_while_the_machine_is_out_of_memory_is_not_the_jobs(self):
        counters = self.write(self.top / "system/proc/vmstat", "pgfault 1\noom_kill 4")
        self.environment["RUNNER_SYSTEM_ROOT"] = str(self.top / "system")
        process = self.start("/bin/sh", "-c", WAITS + "; exit 1")
        self.wait_until((self.folder / "note").exists)
        self.write(counters, "pgfault 1\noom_kill 5")
        (self.folder / "go").touch()
        self.assertIn("ran out of memory", self.finish(process, status=3))


class GuardsOfSight(Guards):
    """What holds where file modes do not matter."""

    def test_files_that_are_open_to_all_are_hidden_too(self):
        notes = self.write(self.top / "open/notes.txt")
        self.assert_refused("/bin/cat", notes)
        self.assert_refused("/bin/ls", notes.parent)

    def test_an_installation_that_is_open_to_all_shows_its_tools_only(self):
        self.home.chmod(0o755)
        among_tools = self.write(self.prefix / "lib/marks/seed")
        settings = {"readable": self.prefix, "secret": among_tools.parent}
        self.assertEqual(self.run_job("/bin/cat", self.write(self.prefix / "lib/tool", "x"), **settings).output, "x\n")
        for secret in (self.solution, among_tools):
            self.assert_refused("/bin/cat", secret, **settings)

    def test_nothing_can_be_written_outside_the_folder(self):
        (self.top / "open").mkdir()
        (self.top / "open").chmod(0o1777)
        for folder in (self.top / "open", self.top):
            self.assert_refused("/bin/sh", "-c", ': > "$1/file" && rm "$1/file"', "sh", folder)

    def test_other_processes_cannot_be_seen(self):
        self.assert_refused("/bin/cat", f"/proc/{os.getpid()}/cmdline")


class Bubblewrap(GuardsOfSight, SandboxTest):
    kind, as_root = "bubblewrap", False

    @classmethod
    def setUpClass(cls):
        require_bubblewrap(as_root=False)


class BubblewrapAsRoot(GuardsOfSight, SandboxTest):
    kind = "bubblewrap"

    @classmethod
    def setUpClass(cls):
        require_root()
        require_bubblewrap(as_root=True)

    def test_a_failure_on_a_full_disk_is_not_the_jobs(self):
        small = self.top / "small"
        small.mkdir()
        on_small_disk = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && exec "$@"', small]
        said = self.shell("head -c 2000000 /dev/zero > file", before=on_small_disk, folder=small, status=3)
        self.assertIn("is full", said)


class UserAndLandlock(GuardsOfSight, SandboxTest):
    kind, denied = "user+landlock", ("namespaces",)

    @classmethod
    def setUpClass(cls):
        require_root()
        require_landlock()


class UserAlone(Guards, SandboxTest):
    kind, denied = "user", ("namespaces", "landlock")

    @classmethod
    def setUpClass(cls):
        require_root()

    def test_files_in_the_shared_temporary_folder_count_and_are_removed(self):
        litter = Path(f"{self.top}-litter")
        self.addCleanup(litter.unlink, missing_ok=True)
        ended = self.shell('head -c 3000000 /dev/zero | tee own > "$1"', litter, disk=4)
        self.assert_ended(ended, "signalled", signal.SIGXFSZ)
        self.assertFalse(litter.exists())
