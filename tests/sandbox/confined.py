"""Runs jobs through the sandbox, on a teacher's folders that the test makes."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

HELPERS = Path(os.environ["HELPERS"])
IS_ROOT = os.geteuid() == 0
# Stands for an ordinary teacher when the tests run as root. No account has it, and the sandbox gives it to no job.
TEACHER_ID = 60700
CANARY = "canary-4f1c"

Ended = namedtuple("Ended", "kind ending code output")


def require_bubblewrap(as_root):
    """Asks bubblewrap itself, so that a fault of the sandbox's cannot turn into a skip."""
    if not shutil.which("bwrap"):
        raise unittest.SkipTest("bubblewrap is not installed")
    command = ["bwrap", "--unshare-pid", "--unshare-net", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    user = TEACHER_ID if IS_ROOT and not as_root else None
    tried = subprocess.run(command, capture_output=True, text=True, user=user, cwd="/", check=False)
    if tried.returncode != 0:
        raise unittest.SkipTest("bubblewrap is denied its namespaces: " + tried.stderr.strip())


def require_root():
    if not IS_ROOT:
        raise unittest.SkipTest("only root can switch to another user")


def require_landlock():
    if ctypes.CDLL(None).syscall(444, None, 0, 1) <= 0:
        raise unittest.SkipTest("this kernel has no Landlock")


class SandboxTest(unittest.TestCase):
    """The project is installed in a home that is closed to other users, as /root is."""

    denied = ()
    as_root = True

    def setUp(self):
        folder = tempfile.TemporaryDirectory(dir="/tmp")
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        self.top.chmod(0o755)
        self.home = self.top / "我的 home"
        self.home.mkdir(mode=0o700)
        self.prefix = self.home / "prefix"
        self.emulator = self.prefix / "lib/cuda-lessons/emulator"
        self.emulator.mkdir(parents=True)
        self.warden = Path(shutil.copy(os.environ["WARDEN"], self.emulator))
        self.misbehave = shutil.copy(HELPERS / "misbehave", self.emulator)
        self.solution = self.write(self.prefix / "share/cuda-lessons/lessons/06-add/solution.cu")
        (self.prefix / "bin").mkdir()
        self.launch_job = shutil.copy(HELPERS / "launch_job", self.prefix / "bin")
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "RUNNER_LANG": "en", "TOKEN": CANARY}
        self.teacher = TEACHER_ID if IS_ROOT and not self.as_root else None

    def write(self, path, text=CANARY, mode=0o644):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")
        path.chmod(mode)
        return path

    def denial(self):
        return [shutil.copy(HELPERS / "deny", self.top), *self.denied, "--"] if self.denied else []

    def give_all_to_teacher(self):
        for path in [self.top, *self.top.rglob("*")]:
            os.chown(path, self.teacher, self.teacher, follow_symlinks=False)

    def start(self, *command, before=(), **settings):
        self.folder = Path(tempfile.mkdtemp(dir=self.top))
        if self.teacher:
            self.give_all_to_teacher()
        words = [*before, *self.denial(), self.launch_job, "folder", self.folder]
        for name, values in settings.items():
            for value in values if isinstance(values, list) else [values]:
                words += [name, value]
        process = subprocess.Popen(
            [str(word) for word in (*words, "--", *command)],
            env=self.environment,
            cwd=self.top,
            user=self.teacher,
            group=self.teacher,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        printed = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, status, printed)
        if status != 0:
            return printed
        first, _, output = printed.partition("\n")
        kind, ending, code = first.split()
        return Ended(kind, ending, int(code), output)

    def run_job(self, *command, status=0, **settings):
        return self.finish(self.start(*command, **settings), status)

    def shell(self, script, *arguments, **settings):
        return self.run_job("/bin/sh", "-c", script, "sh", *arguments, **settings)
