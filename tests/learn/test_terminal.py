import signal
from pathlib import Path

from learner import LearnTest, width_of
from sample import eventually


class Terminal(LearnTest):
    def setUp(self):
        super().setUp()
        self.hold_compiler()

    def start_checking(self):
        self.start()
        self.assertTrue(eventually(self.held_compilers))
        self.assertFalse(self.terminal_is_the_users())

    def test_every_ending_restores_it_and_stops_the_check(self):
        for ending, status in (
            ("q", 0),
            ("\x04", 0),
            ("\x03", 130),
            (signal.SIGTERM, 143),
            (signal.SIGHUP, 129),
            (signal.SIGUSR1, -signal.SIGUSR1),  # handled as a crash is, but leaves no core file
        ):
            with self.subTest(ending):
                self.start_checking()
                (self.press if isinstance(ending, str) else self.process.send_signal)(ending)
                self.assertEqual(self.finish(), status)
                self.assertTrue(self.terminal_is_the_users())
                self.assertTrue(eventually(lambda: not self.held_compilers()))
                self.close_terminal()

    def test_closing_the_window_ends_it(self):
        self.start_checking()
        self.close_terminal()
        self.assertEqual(self.finish(), 129)
        self.assertEqual(self.held_compilers(), set())

    def test_suspending_gives_it_back_and_continuing_takes_it_again(self):
        self.start_checking()
        self.press("\x1a")
        self.assertTrue(eventually(lambda: ") T " in Path(f"/proc/{self.process.pid}/stat").read_text()))
        self.assertTrue(self.terminal_is_the_users())
        self.assertEqual(self.held_compilers(), set())
        self.output = ""
        self.process.send_signal(signal.SIGCONT)
        self.see("Task first")
        self.press("h")
        self.see("Mild")
        self.assertTrue(eventually(self.held_compilers))

    def test_it_fits_a_window_of_any_size(self):
        for language, task in (("en", "Task first"), ("zh", "题目 first")):
            self.start("--lang", language)
            for rows, columns in ((10, 30), (5, 12), (1, 1), (50, 200)):
                with self.subTest(language=language, rows=rows, columns=columns):
                    self.resize(rows, columns)

                    def fits(rows=rows, columns=columns):
                        drawn = self.rows()
                        return max(drawn, default=0) == rows and max(map(width_of, drawn.values())) == columns

                    self.assertTrue(eventually(fits), self.screen())
            self.see(task)
            self.press("q")
            self.assertEqual(self.finish(), 0)
            self.close_terminal()
