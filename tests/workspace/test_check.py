from concurrent.futures import ThreadPoolExecutor

from sample import SOLUTION, WRONG, WorkspaceTest, eventually


class Check(WorkspaceTest):
    def statuses(self, *arguments, **options):
        return [(result["id"], result["status"]) for result in self.report("check", *arguments, **options)["results"]]

    def test_a_pass_is_recorded_for_the_content_that_passed(self):
        self.first.write_text(SOLUTION)
        self.second.unlink()
        self.assertEqual(self.statuses("--exercises", status=1), [("06a", "pass"), ("06b", "fail")])
        self.assertEqual(self.stages(), ["passed", "new"])
        self.assertIn("Do exercise 06b", self.runner().stdout)

        self.first.write_text(WRONG)
        self.assertIn("4242", self.runner("check", "06a", "--seed", "4242", status=1).stdout)
        self.assertEqual(self.stages(), ["changed", "new"])
        self.first.write_text(SOLUTION)
        self.assertEqual(self.stages(), ["passed", "new"])

    def test_a_file_outside_the_workspace_records_nothing(self):
        (self.root / self.first.name).write_text(SOLUTION)
        self.assertEqual(self.statuses(self.root / self.first.name), [("06a", "pass")])
        self.assertNotIn("passed", self.progress.read_text())

    def test_all_still_means_the_lessons(self):
        (self.lesson / "lesson.json").write_text("{")  # so that nothing has to be compiled
        self.assertEqual(self.statuses("--all", status=1), [("06", "fail")])

    def test_a_save_during_the_check_records_nothing(self):
        self.first.write_text(SOLUTION)
        self.hold_compiler()
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self.runner, "check", "06a")
            eventually(self.held_compilers)
            self.first.write_text(SOLUTION + "// more\n")
            self.release_compiler()
            self.assertIn("not recorded", running.result().stderr)
        self.assertNotIn("passed", self.progress.read_text())
