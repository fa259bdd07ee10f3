import os
import zipfile

from classroom import FULL, FULL_10B, HALF, QUARTER, Classroom, GbkName, answer, marks, notes, people, starter, zipped


class Platforms(Classroom):
    def both_ways(self, files, **named):
        """The zip file, the same unpacked, and the same inside other levels must agree."""
        report = self.grade_zip(files, **named)
        self.write(files)
        self.write({"class 2024.zip": zipped({f"hw_2024_10_01/x/{name}": files[name] for name in files})}, "wrapped")
        for source in ("in", "wrapped"):
            other = self.grade(source=source, **named)
            self.assertEqual((marks(other), notes(other)), (marks(report), notes(report)), source)
        return report

    def test_a_folder_for_each_student(self):
        files = {"alice/06a.cu": FULL, "alice/10b.cu": FULL_10B, "bob/hw1/src/06a.cu": HALF, "carol/report.pdf": "%PDF"}
        files |= {"__MACOSX/alice/._06a.cu": "\0\5", "alice/.DS_Store": "", "index.html": ""}
        report = self.both_ways(files, exercises="06a,10b")
        self.assertEqual(marks(report), {"alice": [100, 100], "bob": [50, 0], "carol": [0, 0]})
        expected = {"": ["not-source"], "bob": ["missing"], "carol": ["missing", "missing", "not-source"]}
        self.assertEqual(notes(report), expected)

    def test_canvas(self):
        report = self.both_ways(
            {
                "leeann_101_9000_06a-grid-stride.cu": QUARTER,
                "leeann_101_10000_06a-grid-stride-1.cu": FULL,
                "leeann_LATE_102_9001_06a.cu-1.txt": HALF,
                "de_la_cruzjosé_103_9002_work.zip": zipped({"06a.cu": FULL}),
                "smithbo_LATE_104_text.html": "<p>sorry</p>",
                "anon_Ab3xZ_9003_06a.cu": HALF,
            }
        )
        self.assertEqual(
            people(report, "student", "platform_id", "late", "total"),
            [
                ("anon_Ab3xZ", "Ab3xZ", False, 50),
                ("de_la_cruzjosé", "103", False, 100),
                ("leeann", "101", False, 100),
                ("leeann", "102", True, 50),
                ("smithbo", "104", True, 0),
            ],
        )
        self.assertEqual([note["kind"] for note in report["students"][2]["notes"]], ["superseded"])

    def test_canvas_upload_outranks_a_copys_number(self):
        report = self.grade_zip({"a_1_20_06a.cu": FULL, "a_1_10_06a-3.cu": HALF})
        self.assertEqual(marks(report), {"a": [100]})

    def test_moodle(self):
        report = self.both_ways(
            {
                "Ann Lee_11_assignsubmission_file_/06a.cu": FULL,
                "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "hello",
                "Ann Lee_12_assignsubmission_file/06a.cu": HALF,
                "张 三_13_assignsubmission_file_06a-grid-stride.cu": QUARTER,
            }
        )
        expected = [("Ann Lee", "11", None, 100), ("Ann Lee", "12", None, 50), ("张 三", "13", None, 25)]
        self.assertEqual(people(report, "student", "platform_id", "late", "total"), expected)

    def test_chaoxing_with_gbk_names(self):
        # In GBK, 郑伟 is valid UTF-8 as well, and the second byte of 珮 or 誠 is an ASCII sign.
        files = {
            "一班/20240001-郑伟.zip": zipped({"作业/郑伟_06a.cu": FULL}, GbkName),
            "一班/20240002-王誠.zip": zipped({"代码.zip": zipped({"新建文件夹\\06A.CU": HALF}, GbkName)}, GbkName),
            "计科240102班/20240003-王誠.zip": zipped({"06a.cu": QUARTER}),
            "计科240102班/20240004-李珮(1).zip": zipped({"06a.cu": FULL}),
            "计科240102班/20240004-李珮.zip": zipped({"06a.cu": HALF}),
            "计科240102班/20240005-赵六.docx": "PK",
        }
        expected = [("郑伟", 100), ("王誠", 50), ("王誠", 25), ("李珮", 100), ("赵六", 0)]
        for report in (self.grade_zip(files, info=GbkName), self.both_ways(files)):
            self.assertEqual(people(report, "student", "total"), expected)
            self.assertEqual(people(report, "student_number"), [(f"2024000{i}",) for i in range(1, 6)])
            self.assertEqual(notes(report)[""], ["section", "section"])

    def test_forms_of_student_number(self):
        numbers = ["0012345", "19S003012", "2021K8009929001", "SA23011001", "U202112345"]
        self.write({f"{number}-张三-1班.zip": zipped({"20240001-李四/06a.cu": FULL}) for number in numbers[:2]})
        self.write({f"张三（{number}）/06a.cu": FULL for number in numbers[2:]})
        self.assertEqual(people(self.grade(), "student_number", "total"), [(number, 100) for number in numbers])

    def test_dated_drafts_are_no_students(self):
        files = {"alice/20241001/06a.cu": FULL, "alice/20241002/06a.cu": FULL, "bob/06a.cu": HALF}
        self.assertEqual(marks(self.both_ways(files)), {"alice": [100], "bob": [50]})

    def test_gbk_names_on_disk(self):
        self.write({os.fsdecode(f"{name}/06a.cu".encode("gbk")): FULL for name in ("张三", "郑伟")})
        self.assertEqual(marks(self.grade()), {"张三": [100], "郑伟": [100]})

    def test_flat_files(self):
        files = {"张三_06a.cu": FULL, "张三_10b.cu": FULL_10B, "06a-grid-stride-bob (1).cu": HALF, "06a.cu": FULL}
        files |= {"20240009_李四_06a_迟交.cu": QUARTER}
        report = self.both_ways(files, exercises="06a,10b")
        self.assertEqual(marks(report), {"张三": [100, 100], "bob": [50, 0], "李四": [25, 0]})
        self.assertEqual(notes(report)[""], ["no-owner"])
        self.assertEqual(people(report, "student", "late")[-1], ("李四", True))

    def test_a_class_of_one(self):
        for i, path in enumerate(
            ["alice/06a.cu", "alice/src/06a.cu", "hw1/alice/06a.cu", "alice/06a/main.cu", "x/20240001-alice/y/06a.cu"]
        ):
            self.write({path: FULL}, f"in{i}")
            self.assertEqual(marks(self.grade(source=f"in{i}")), {"alice": [100]}, path)

    def test_namesakes_in_folders_stay_apart(self):
        self.write({"张伟/06a.cu": FULL, "张伟 (2)/06a.cu": HALF, "Bo/06a.cu": FULL, "bo/06a.cu": QUARTER})
        report = self.grade()
        self.assertEqual(marks(report), {"张伟": [100], "张伟 (2)": [50], "Bo": [100], "bo": [25]})
        self.assertEqual(len({page.lower() for (page,) in people(report, "page")}), 4)

    def test_a_mistyped_number_replaces_nobody(self):
        self.write({"20240001-张三/06a.cu": FULL, "20240001-李四/06a.cu": HALF})
        report = self.grade()
        self.assertEqual(marks(report), {"张三": [100], "李四": [50]})
        self.assertEqual(notes(report), {"张三": ["shared-number"], "李四": ["shared-number"]})

    def test_an_empty_folder_is_a_student(self):
        self.assertEqual(marks(self.grade_zip({"alice/": "", "bob/06a.cu": FULL})), {"alice": [0], "bob": [100]})

    def test_no_student_at_all(self):
        self.write({"06a.cu": FULL})
        self.assertEqual(self.refusal(), "grade.no-students")
        self.assertEqual(self.refusal(source="nowhere"), "grade.no-submissions")


class Files(Classroom):
    def test_names_of_an_answer(self):
        names = ["06a.cu", "06A.CU", "6a.cu.txt", "06a.cu.cu", "06a-grid-stride (1).cu", "张三_06a.cu", "０６ａ.cu"]
        names += ["grid_stride.cu", "题目scale.cu", "hw6a.cu", "06a/kernel.cu", "06a.txt", "06a.cpp", "20240001_06a.cu"]
        self.write({f"s{i}/{name}": FULL for i, name in enumerate(names)})
        report = self.grade()
        self.assertEqual(marks(report), {f"s{i}": [100] for i in range(len(names))})
        self.assertEqual(notes(report), {})

    def test_encodings_make_no_difference(self):
        source = answer(tag="中文注释")
        encodings = ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-be"]
        self.write({f"{name}/06a.cu": source.replace("\n", "\r\n").encode(name) for name in encodings})
        self.assertEqual(marks(self.grade()), {name: [100] for name in encodings})
        self.assertEqual(self.checked(), ["starter", "中文注释"])

    def test_a_whole_workspace(self):
        workspace = {"06a-grid-stride.cu": HALF, "10b-race.cu": starter("10b"), "15a-rows.cu": starter("15a")}
        workspace |= {
            "saved/06a-grid-stride (9).cu": FULL,
            "support/10b/other.cu": "",
            ".cuda-lessons/progress.txt": "",
        }
        self.write({"alice.zip": zipped({f"exercises/{name}": workspace[name] for name in workspace})})
        self.write({"bob/06a.cu": starter(), "bob/saved/06a.cu": FULL, "bob/10b.cu": FULL_10B, "bob/helper.cu": ""})
        report = self.grade(exercises="06a,10b")
        self.assertEqual(marks(report), {"alice": [50, 0], "bob": [0, 100]})
        self.assertEqual(notes(report), {"alice": ["other-exercise"], "bob": ["superseded"]})

    def test_oddly_named_files(self):
        self.write({"by-content/one.cu": FULL_10B, "by-content/two.cu": HALF})
        self.write({"beside-starter/06a.cu": starter(), "beside-starter/mine.cu": FULL, "beside-starter/10b.cu": ""})
        self.write({"last-left/10b.cu": FULL_10B, "last-left/main.cu": FULL.replace("scale", "mine")})
        self.write({"unclear/main.cu": FULL.replace("scale", "mine"), "other/15a.cu": FULL, "other/10b.cu": FULL_10B})
        report = self.grade(exercises="06a,10b")
        self.assertEqual(
            marks(report),
            {"by-content": [50, 100], "beside-starter": [100, 0], "last-left": [100, 100]}
            | {"unclear": [0, 0], "other": [0, 100]},
        )
        self.assertEqual(
            notes(report),
            {"by-content": ["guessed"] * 2, "beside-starter": ["guessed"], "last-left": ["guessed"]}
            | {"unclear": ["missing", "missing", "unmatched"], "other": ["missing", "other-exercise"]},
        )

    def test_the_latest_counts(self):
        def dated(name, day):
            return zipfile.ZipInfo(name, (2024, 10, day, 0, 0, 0))

        files = {dated("a/06a (2).cu", 1): FULL, dated("a/06a (1).cu", 2): HALF, dated("a/06a.cu", 3): HALF}
        files |= {dated("b/x/06a.cu", 2): FULL, dated("b/y/06a.cu", 1): HALF, dated("b/06a notes.txt", 9): "Dear"}
        files |= {dated("c/06a.cu", 1): FULL, dated("c/06a-grid-stride.cu", 2): starter()}
        files |= {dated("d/06a.cu", 1): FULL, dated("d/06a/test.cu", 2): HALF}
        self.assertEqual(marks(self.grade_zip(files)), {"a": [100], "b": [100], "c": [100], "d": [100]})
