from classroom import FULL, FULL_10B, HALF, Classroom, answer, marks, people, starter


class Marks(Classroom):
    def assert_marks(self, exercise, expected, *options):
        self.write({f"s{i}/{exercise}.cu": answer(verdict, exercise, body=";") for i, verdict in enumerate(expected)})
        given = marks(self.grade(*options, exercises=exercise))
        self.assertEqual({verdict: given[f"s{i}"][0] for i, verdict in enumerate(expected)}, expected)

    def test_bugs_and_efficiency_count_only_on_correct_cases(self):
        expected = {"CB CB CB CBE": 100, "B B B BE": 0, "CB CB CB BE": 60, "C C C CE": 80, "CB CB CB CBe": 80, "": 0}
        self.assert_marks("06a", expected)

    def test_without_a_budget_the_other_parts_make_the_mark(self):
        self.assert_marks("06a", {"CB CB CB CB": 100, "C C C C": 75, "CB C - -": 43.8})

    def test_weights(self):
        self.assert_marks("06a", {"C C C Ce": 50, "CB CB CB CBe": 60, "C C C CE": 90}, "--weights", "5,1,4")
        self.assert_marks("06a", {"C C C Ce": 100, "CB CB - BE": 50}, "--weights", "100，0，0")

    def test_what_a_buggy_starter_gets_right_earns_nothing(self):
        # The starter lacks 15 of correctness and 15 of freedom from bugs, and has 50.
        self.assert_marks("10b", {"CB C C -": 0, "CB CB CB CB": 100, "CB C C C": 50, "- CB CB CB": 60, "- - - -": 0})

    def test_what_a_slow_starter_gets_right_earns_nothing(self):
        self.assert_marks("15a", {"CB CB CB CBe": 0, "CB CB CB CBE": 100, "C C C CE": 75, "CB CB CB BE": 0})

    def test_weights_that_leave_out_what_the_starter_lacks(self):
        self.assert_marks("15a", {"CB CB CB CBe": 0, "CB CB CB CBE": 100}, "--weights", "1,1,0")

    def test_an_untouched_starter_is_not_even_checked(self):
        source = starter("15a")
        reformatted = "/* 张三 */\n" + source.replace("(int* out) {", " ( int *out )\r\n{\r\n\t")
        self.write({"a/15a.cu": source, "b/15a.cu": source.encode("utf-16"), "c/15a.cu": reformatted.encode("gbk")})
        answers = [one["answers"][0] for one in self.grade(exercises="15a")["students"]]
        self.assertEqual([(one["status"], one["mark"]) for one in answers], [("starter", 0)] * 3)
        self.assertEqual(self.checked(), ["starter"])

    def test_the_total_is_the_mean(self):
        self.write({"a/06a.cu": HALF, "a/10b.cu": FULL_10B, "b/06a.cu": FULL})
        self.assertEqual(people(self.grade(exercises="06a,10B,15a,6a"), "total"), [(50,), (33.3,)])

    def test_bad_options(self):
        self.write({"a/06a.cu": FULL})
        for weights in ("1,2", "1,2,3,4", "a,b,c", "0,0,0", "1,-1,1", "nan,1,1"):
            self.assertEqual(self.refusal("--weights", weights), "grade.bad-weights")
        self.assertEqual(self.refusal(exercises="06z"), "exercises.unknown-suggestion")
        self.assertEqual(self.refusal(exercises=","), "grade.usage")
