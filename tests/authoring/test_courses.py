import shutil
from pathlib import Path

from teacher import TeacherTest, files_in


class Courses(TeacherTest):
    def test_a_course_is_added_only_when_named(self):
        self.assertNotIn("50a", self.exercise_ids())
        self.assertLessEqual({"06a", "50a"}, set(self.exercise_ids("--course", self.course)))
        self.assertEqual(self.runner("solution", "50a", "--course", self.course).stdout, self.solution)

    def test_a_workspace_remembers_it(self):
        work = self.root / "work"
        self.runner("init", work, "--course", self.course)
        answer = work / "50a-squares.cu"
        answer.write_text("// mine")
        self.assertEqual(self.report("hint", "50a", cwd=work)["hint"], "Give each thread one element.")
        self.runner("reset", "50a", "--workspace", work)
        self.assertEqual(answer.read_text(), (self.exercise / "starter.cu").read_text())
        self.runner("scaffold", self.course, "50b-later")
        self.assertEqual(self.report("init", work)["added"], ["50b"])

    def test_a_course_that_moved_is_named_with_the_remedy(self):
        self.runner("init", "work", "--course", self.course)
        self.course.rename(self.root / "elsewhere")
        warning = self.runner("list", "--workspace", "work").stderr
        self.assertIn(str(self.course), warning)
        self.assertIn("init work --course NEW-FOLDER", warning)
        self.runner("init", "work", "--course", "elsewhere")
        self.assertEqual(self.runner("show", "50a", "--workspace", "work").stderr, "")

    def test_a_course_can_be_forgotten_and_the_answers_stay(self):
        self.runner("init", "work", "--course", self.course)
        self.assertEqual(self.error("init", "work", "--forget-course", "other"), "own.not-remembered")
        self.runner("init", "work", "--forget-course", self.course.name)
        self.assertNotIn("50a", self.exercise_ids("--workspace", "work"))
        self.assertTrue((self.root / "work/50a-squares.cu").exists())

    def test_version_1_opens_whole_and_in_the_other_language(self):
        shutil.copytree(Path(__file__).parent / "cases/version-1", self.root / "old")
        work = self.root / "old/work"
        lesson = self.report("list", cwd=work)["lessons"][-1]
        self.assertEqual((lesson["id"], lesson["title"], lesson["summary"]), ("50", "旧课", "简介"))
        self.assertEqual(self.report("show", "50", cwd=work)["markdown"], "# 旧课\n\n讲义。\n")
        self.assertEqual(self.report("show", "50a", cwd=work)["markdown"], "写入 7。")
        self.assertEqual([self.report("hint", "50a", cwd=work)["hint"] for _ in range(3)], ["一", "二", "三"])

    def test_later_and_damaged_formats_are_refused(self):
        self.runner("init", "work", "--course", self.course)
        listing = self.write("work/.cuda-lessons/courses.txt", "cuda-lessons courses 2\n")
        self.assertEqual(self.error("init", "work", status=3), "course.manifest-version")
        self.assertEqual(listing.read_text(), "cuda-lessons courses 2\n")
        listing.write_text("cuda-lessons courses 1\nhalf a line")
        self.assertEqual(self.error("init", "work", status=1), "own.list-damaged")
        self.write(self.course / "course.toml", "version = 2\n")
        self.assertEqual(self.error("list", "--course", self.course, status=1), "course.manifest-version")

    def test_a_text_in_neither_language_is_a_fault(self):
        manifest = self.exercise / "exercise.toml"
        manifest.write_text(manifest.read_text().replace('en = "squares"', 'en = ""'))
        self.assertIn("“title”", self.runner("show", "50a", "--course", self.course, status=1).stderr)

    def test_a_clash_names_both_folders(self):
        self.runner("scaffold", "second")
        both = self.runner("list", "--course", self.course, "--course", "second", status=2).stderr
        self.assertIn("second/lessons/50-first-lesson", both)
        self.assertIn(self.course.name + "/lessons/50-first-lesson", both)
        shutil.copytree(self.exercise, self.course / "lessons/6-more/exercises/a-mine")
        self.assertEqual(self.error("init", "work", "--course", self.course), "own.clash")
        self.assertFalse((self.root / "work").exists())

    def test_what_is_no_course(self):
        self.assertEqual(self.error("list", "--course", "nowhere"), "own.not-a-course")
        self.assertEqual(self.error("list", "--course", self.root), "own.course-is-inside")
        self.assertEqual(self.error("list", "--course", self.write("a.zip", "")), "own.course-is-a-file")
        shutil.copytree(self.course, self.root / "copy")
        self.assertEqual(self.error("list", "--course", self.course, "--course", "copy"), "own.same-name")


class Scaffold(TeacherTest):
    def test_parts_go_into_their_lessons(self):
        self.assertIn("lessons/06-vector-addition/exercises/n-mine/judge.cpp", self.scaffold("6n-mine"))
        self.assertIn("lessons/51-merge/exercises/a-merge/driver.cpp", self.scaffold("51a-merge", "--program"))
        self.assertIn("docs/zh/lessons/51-merge.md", self.scaffold("51-sorting", "--lang", "zh"))
        self.assertEqual(self.runner("list", "--course", self.course).stderr, "")
        self.assertLessEqual({"06n", "51a"}, set(self.exercise_ids("--course", self.course)))

    def test_a_refusal_writes_nothing(self):
        self.write(self.course / "docs/en/lessons/52-mine.md", "mine")
        before = files_in(self.course)
        refusals = {"50a-again": "own.id-taken", "06a-mine": "own.id-taken", "6-mine": "own.id-taken"}
        refusals.update(dict.fromkeys(["50b", "50ab-x", "51-../x", "51-排序", "a-x", "51-"], "own.bad-part"))
        refusals.update({"52-mine": "workspace.in-the-way", "": "own.course-exists"})
        for part, expected in refusals.items():
            self.assertEqual(self.error("scaffold", self.course, part), expected, part)
        self.assertEqual(files_in(self.course), before)

    def scaffold(self, *arguments):
        return self.report("scaffold", self.course, *arguments)["files"]
