"""Which kind is chosen, and what the teacher is told when there is none."""

import shlex
import subprocess

from confined import IS_ROOT, TEACHER_ID, SandboxTest, require_root


class Choice(SandboxTest):
    def test_an_ordinary_user_without_bubblewrap_is_refused_with_the_ways_out(self):
        self.teacher = TEACHER_ID if IS_ROOT else None
        self.environment["PATH"] = str(self.top)
        said = self.shell(": > ran", status=3)
        for words in (
            "not installed",
            "only root",
            "apt install bubblewrap",
            "AppArmor",
            "--security-opt",
            "--no-sandbox",
        ):
            self.assertIn(words, said)
        self.assertFalse((self.folder / "ran").exists())

    def test_bubblewraps_own_complaint_is_passed_on(self):
        self.teacher = TEACHER_ID if IS_ROOT else None
        self.write(self.top / "bin/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: denied' >&2; exit 1", 0o755)
        self.environment |= {"PATH": str(self.top / "bin"), "RUNNER_LANG": "zh"}
        self.assertIn("bubblewrap：bwrap: setting up uid map: denied", self.shell(":", status=3))

    def test_without_landlock_open_secrets_are_refused_with_a_command_that_closes_them(self):
        require_root()
        self.denied = ("namespaces", "landlock")
        handed_in = self.write(self.top / "class one/li/06a.cu").parents[1]
        handed_in.chmod(0o755)
        settings = {"secret": [handed_in, handed_in / "li"]}
        command = shlex.split(self.shell(":", status=3, **settings).splitlines()[1])
        self.assertEqual(command, ["chmod", "o-rwx", str(handed_in)])
        self.assertEqual(handed_in.stat().st_mode & 0o777, 0o755)
        subprocess.run(command, check=True)
        ended = self.run_job("/bin/cat", handed_in / "li/06a.cu", **settings)
        self.assertEqual(ended[:3], ("user", "exited", 1))

    def test_a_temporary_folder_that_a_job_could_not_reach_is_named(self):
        require_root()
        self.denied = ("namespaces",)
        (self.top / "closed").mkdir(mode=0o700)
        self.environment["TMPDIR"] = str(self.top / "closed")
        self.assertIn("set TMPDIR=/tmp", self.shell(":", status=3))

    def test_a_missing_warden_is_named(self):
        self.warden.unlink()
        self.assertIn(f"{self.warden} is missing", self.shell(":", status=3))
