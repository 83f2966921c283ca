"""Bad input gets exit 2 and its cause, and changes nothing."""

import unittest

from harness import SANITIZED, Case, available_isas


class Usage(Case):
    def test_bad_n(self):
        bad = [
            "0",
            "33",
            "8x",
            "-1",
            "1.5",
            "1e1",
            "0x10",
            "",
            "4294967304",
            "9" * 50,
            "3..",
            "1..33",
        ]
        for n in bad:
            self.assert_refused(f"'{n[:40]}", "-n", n)
            self.assert_refused("N", stdin=n)
        self.assert_refused("backwards", "9..5")
        self.assert_refused("already given", "8", "9")
        self.assert_refused("already given", "-n", "8", "9")
        self.assert_refused("twice", "-n", "8", "-n", "9")

    def test_bad_stdin(self):
        self.assert_refused("N is missing", stdin=" \n\n")
        self.assert_refused("line 3", stdin="8\n\n9\n")
        self.assert_refused("not text", stdin=b"10\0\n")
        self.assert_refused("64 KiB", stdin="1" * 70000)
        self.assert_refused("\\x1B", stdin="\x1b[2J")

    def test_bad_options(self):
        missing_isa = "avx2" if "neon" in available_isas() else "neon"
        for cause, *words in [
            ("did you mean --threads", "--thread", "2"),
            ("did you mean --no-checkpoint", "-no-checkpoint"),
            ("unknown option '-x'", "-x"),
            ("needs a value", "--checkpoint"),
            ("needs a value", "--checkpoint", "--json"),
            ("needs a file name", "--checkpoint", ""),
            ("takes no value", "--json=yes"),
            ("'rook'", "--piece", "rook"),
            ("1 to 6; with a 0", "--piece", "leaper:0,0"),
            ("must differ", "--piece", "leaper:2,2"),
            ("must be 1 to 6", "--piece", "leaper:1,9"),
            ("two numbers", "--piece", "queen+rider:1"),
            ("'guess'", "--method", "guess"),
            ("'sse'", "--isa", "sse"),
            ("cannot run", "--isa", missing_isa),
            ("--threads must", "--threads", "0"),
            ("seconds or minutes", "--max-time", "30"),
            ("duration", "--save-every", "soon"),
            ("I/M", "--shard", "4/4"),
            ("would lose it", "--shard", "0/2", "--no-checkpoint"),
            ("contradict", "--checkpoint", "c", "--no-checkpoint"),
            ("overwrite", "--checkpoint", "c", "-o", "./c"),
        ]:
            with self.subTest(words):
                self.assert_refused(cause, "-n", "10", *words)
        self.assert_refused("range", "8..9", "--checkpoint", "c")
        self.assert_refused("range", "8..9", "--shard", "0/2")
        self.assert_refused("did you mean status", "stats")
        self.assert_refused("does not apply", "status", "c", "--threads", "2")
        self.assert_refused("one checkpoint", "status")
        self.assert_refused("No such file", "status", "c")

    def test_combinations_that_are_not_offered(self):
        for cause, *words in [
            ("plain board", "12", "--board", "torus", "--method", "halves"),
            ("needs N pieces", "12", "-k", "3", "--method", "colors"),
            ("range with -k", "8..9", "-k", "8", "--method", "halves"),
            ("many sizes", "classes", "7", "--board", "torus", "--by", "orbits-of-2"),
            ("every row", "classes", "7", "-k", "3"),
            ("plain board", "conflicts", "7", "--board", "torus"),
            ("only counts", "conflicts", "0..7", "--method", "halves"),
            ("rows or bfile", "conflicts", "7", "--format", "svg"),
            ("empty row", "list", "7", "-k", "3", "--format", "columns"),
            ("columns, pairs", "list", "7", "--format", "bfile"),
            ("more symmetries", "list", "7", "--board", "torus", "--fundamental"),
            ("plain board", "list", "7", "--board", "torus", "--engaged", "0"),
            ("not a range", "list", "7..9"),
            ("1 to 1000", "solve", "1001"),
            ("1 to 32", "solve", "33", "--board", "torus"),
            ("1 to 32", "solve", "33", "--piece", "queen+camel"),
            ("from 1 to", "solve", "1001", "--given", "a1"),
            ("1 to 32", "list", "33", "--board", "torus"),
            ("1 to 37", "38", "--board", "torus"),
            ("1 to 1000", "attacks", "-n", "1001", "1,1"),
            ("board or svg", "attacks", "-n", "7", "1,1", "--format", "pairs"),
            ("contradict", "solve", "7", "--json", "--format", "svg"),
            ("takes one square", "attacks", "-n", "8", "1,1", "2,5"),
            ("does not apply", "solve", "7", "-k", "3"),
            ("the row must", "attacks", "-n", "7", "8,1"),
            ("ROW,COL", "attacks", "-n", "7"),
            ("No such file", "check", "absent"),
        ]:
            with self.subTest(words):
                self.assert_refused(cause, *words)

    def test_estimate_has_the_limits_of_the_command_that_it_suggests(self):
        rider = ["--piece", "queen+rider:1,2"]
        for command, largest in [([], 37), (["conflicts"], 32)]:
            self.sqmpi(*command, largest, *rider, "--dry-run")
            for words in (command, ["estimate", *command]):
                self.assert_refused(f"to {largest}", *words, largest + 1, *rider)

    def test_help_and_version(self):
        self.assertRegex(self.out("--version"), r"^sqmpi \d+\.\d+\.\d+ \(commit \S+\)\n$")
        overview = self.out("-h")
        listed = overview.split("says more):\n")[1].split("\n\n")[0].splitlines()
        commands = [line.split()[0] for line in listed if line[2] != " "]
        self.assertIn("status", commands)
        for command in commands:
            text = self.out(command, "--help")
            self.assertIn(f"Usage: sqmpi {command}", text)
            self.assertIn("sqmpi", text.split("Examples:")[1])
            self.assertLessEqual(max(map(len, (text + overview).splitlines())), 80)

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_a_problem_that_cannot_fit_is_refused_at_once(self):
        limit = ["prlimit", f"--as={1 << 30}"]
        self.assert_refused("GiB for each worker", "31", "--checkpoint", "c", prefix=limit, code=71)
