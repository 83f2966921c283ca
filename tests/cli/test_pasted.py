"""Random placements in many styles, among clutter: check is right about each, or it exits 2."""

import collections
import itertools
import json
import os

import brute_force
from harness import SANITIZED, Case

TITLES = [
    "Solutions",
    "Solution 12",
    "N-Queens (n = 8)",
    "solver release 1.2.3",
    "f(5) = 10:",
    "Run of 2026-01-31 12:30",
    "2026-01-31",
    "Found 14,200 in 0.25 s",
    "# a comment, 1 2 3",
    "Results,,,",
    "**Board**",
    "=========",
    "----------",
    "```",
    ".",
]
# Any of these may get the whole text refused, but none may change a verdict or add one.
SCRAPS = ["7", "1", "*", "Q", "...", "a1", "(2,2)", "3 4", "- - - -", "[", "n,k"]
# These might have been placements, so the text must be refused.
WRECKS = ["#REF!,4,1,3", "#N/A,#N/A,1,3", "2,NaN,1,3", "last: Q.. .Q", "try 2 4 1 3", "x: (1,2) (2"]
WRECKS += ["Queen at 1,1", "put 2 2", "Put a queen on square e4", "(three,3)"]
WRECKS += ["⬜👑⬜", "TRUE,FALSE,FALSE"]


def cells(n, squares, piece="Q", empty="."):
    rows = range(1, n + 1)
    return [[piece if (r, c) in squares else empty for c in rows] for r in rows]


def joined(rows, joint):
    return "\n".join(joint.join(map(str, row)) for row in rows)


def indexed(rows, first):
    return [[index, *row] for index, row in enumerate(rows, first)]


def wrapped(items, width):
    return joined([items[at : at + width] for at in range(0, len(items), width)], " ")


def fen(n, squares):
    text = "/".join("".join(row) for row in reversed(cells(n, squares)))
    for run in range(n, 0, -1):
        text = text.replace("." * run, str(run))
    return text


def framed(n, squares):
    rule = "+" + "-" * (2 * n + 1) + "+"
    rows = [["|", *row, "|"] for row in cells(n, squares, "A")]
    return f"{rule}\n{joined(rows, ' ')}\n{rule}"


def styles(random, n, squares):
    """By name, the text and whether it has to be read. Each row has one of the squares."""
    columns = [column for _, column in squares]
    mixed = random.sample(squares, n)
    pairs = [f"({r},{c})" for r, c in mixed]
    chess = [f"{chr(96 + c)}{r}" for r, c in mixed]
    joint, first = random.choice(",;\t"), random.randint(0, 1)
    numbers, blanks = list(range(first, n + first)), cells(n, squares, "Q", "")
    strings = ["".join(row) for row in cells(n, squares)]
    marks = random.choice(["Q.", "*.", "q-", "Q_", "X.", "Q*", "QO", "10", "♛·"])
    ordinary = {
        "columns": random.choice([" ", ", ", "-", "\t", ";"]).join(map(str, columns)),
        "labelled": f"Solution {random.randint(1, 99)}: {columns}",
        "object": json.dumps({"n": n, "cols": columns}, indent=random.choice([None, 2])),
        "pairs": ", ".join(pairs),
        "nested pairs": json.dumps(mixed, indent=random.choice([None, 1])),
        "named pairs": json.dumps([{"row": r, "col": c} for r, c in mixed]),
        "pair to a line": "\n".join(pairs),
        "numbered pairs": "\n".join(f"Queen {r}: ({r}, {c})" for r, c in squares),
        "atoms": random.choice([" ", ".\n"]).join(f"at{pair}" for pair in pairs),
        "chess": " ".join(chess),
        "chess to a line": "\n".join(chess),
        "fen": fen(n, squares),
        "diagram": joined(cells(n, squares, *marks), random.choice(["", " ", joint])),
        "framed": framed(n, squares),
        "strings": "second: " + json.dumps([strings]),
        "lines of strings": json.dumps(strings, indent=2),
        "matrix": json.dumps(cells(n, squares, 1, 0)),
        "sheet": joined(blanks, joint),
        "sheet with index": joined([["", *numbers], *indexed(blanks, first)], joint),
        "table of pairs": joined([["row", "col"], *mixed], joint),
        "frame of pairs": joined([["", "row", "col"], *indexed(mixed, first)], joint),
        "frame of columns": joined([["", *numbers], [first, *columns]], joint),
        "headed columns": joined([["id", *(f"q{r}" for r in numbers)], [1, *columns]], joint),
    }
    doubtful = {
        "column vector": "\n".join(map(str, columns)),
        "bare pairs": joined(mixed, joint),
        "wrapped columns": wrapped(columns, random.randint(2, n - 1)),
        "wrapped pairs": wrapped(pairs, random.randint(2, n - 1)),
        "spaced pairs": "\n\n".join(pairs),
        "numbers as header": joined([numbers, columns], joint),
        "printed frame": joined([[" ", *range(n)], [0, *columns]], "  "),
        "letter O": joined(cells(n, squares, "O"), " "),
        "sentences": "\n".join(f"row {r} column {c}" for r, c in squares),
    }
    return {name: (text, name in ordinary) for name, text in (ordinary | doubtful).items()}


class Pasted(Case):
    def placement(self):
        n = self.random.randint(4, 11)
        columns = self.random.sample(range(1, n + 1), n)
        if self.random.random() < 0.5:
            n = self.random.choice([5, 7, 11])
            step, start = self.random.randint(2, n - 2), self.random.randrange(n)
            columns = [(start + step * row) % n + 1 for row in range(n)]
        if self.random.random() < 0.2:
            columns[self.random.randrange(n)] = self.random.choice([1, n])
        if columns == sorted(columns):  # the next test has those
            return self.placement()
        return n, list(enumerate(columns, 1))

    def clutter(self):
        return self.random.sample([*TITLES, "", ""], self.random.randint(0, 2))

    def test_a_verdict_is_right_or_refused(self):
        read = collections.Counter()
        for _ in range(int(os.environ.get("SQMPI_FUZZ_ROUNDS", 200 if SANITIZED else 700))):
            lines, expected, names, must_read = self.clutter(), [], [], True
            for _ in range(self.random.randint(1, 2)):
                n, squares = self.placement()
                choices = styles(self.random, n, squares)
                names.append(self.random.choice(list(choices)))
                text, ordinary = choices[names[-1]]
                lines += [text, self.random.choice(["", "Next"]), *self.clutter()]
                must_read &= ordinary
                expected.append((brute_force.is_valid(n, "queen", "plain", squares), n, squares))
            extra = self.random.choice([*[None] * 6, SCRAPS, WRECKS])
            if extra:
                lines += ["The end", self.random.choice(extra)]
            text = self.random.choice(["\n", "\r\n"]).join(lines)
            process = self.start("check", "--piece", "queen", "--json", stdin=-1)
            out, err = self.finish(process, None, text.encode())
            found = [
                (each["valid"], each["n"], sorted(map(tuple, each["squares"])))
                for each in map(json.loads, out.splitlines())
            ]
            with self.subTest(text):
                if process.returncode == 2:
                    self.assertTrue(extra or not must_read, err)
                    self.assertRegex(err, r"line \d+: ")
                    self.assertEqual(found, expected[: len(found)])
                else:
                    self.assertIsNot(extra, WRECKS)
                    self.assertEqual(found, expected)
                    self.assertEqual(process.returncode, any(not valid for valid, *_ in expected))
                    read.update(names)
        self.assertGreater(len(read), 20)

    def test_a_placement_that_counts_up_is_not_lost_as_a_header(self):
        """The diagonal and a file of the board, above a solution in every style."""
        diagonal, file = [(r, r) for r in range(1, 6)], [(r, 1) for r in range(1, 6)]
        solution = list(enumerate([2, 4, 1, 3, 5], 1))
        forms = ["({r},{c})", "[{r},{c}]", "at({r},{c})", "Q{f}{r}", "{f}{r}", "{c}", "{b}"]
        labels = ["", "Solution: ", "Solution 0: ", "Solution 1,", "solution ", "board = "]
        others = [text for text, _ in styles(self.random, 5, solution).values()]

        def line(label, form, joint, squares):
            items = [form.format(r=r, c=c, f=chr(96 + c), b=c - 1) for r, c in squares]
            return label + joint.join(items)

        for label, form, joint in itertools.product(labels, forms, " ,\t"):
            attacking = file if "{f}" in form else diagonal
            below = [line(label, form, joint, solution), line("", "{c}", joint, solution)]
            # Numbers that count up above a diagram are its labels, and a warning says so.
            for second in [*below, *self.random.sample(others, 0 if form in forms[-2:] else 2)]:
                text = f"{line(label, form, joint, attacking)}\n{second}\n"
                with self.subTest(text):
                    process = self.start("check", "--piece", "queen", stdin=-1)
                    self.finish(process, None, text.encode())
                    self.assertIn(process.returncode, (1, 2))

    def test_nothing_hides_in_a_label_an_index_or_a_header(self):
        for text, words, status, said in [
            ("row=1, col=2, next=(3,4)", [], 2, "line 1: "),
            ("n=8: 2 4 1 3", ["-n", 4], 2, "the size is 8"),
            ("n=4: 2 4 1 3\nn=5: 2 4 1 3 5", [], 0, ""),
            ("Q1: (1,2)\nQ2: (2,4)\nQ3: (3,1)\nQ4: (4,3)", [], 0, ""),
            ("Solution 1243: 2 4 1 3", [], 0, ""),
            ("q1,q2,q3,q4\n[1,2,3,4],2,4,1,3", [], 2, "line 2: "),
            ("2Q1/Q3/3Q/1Q2 w - - 0 1 1 2 3 4", [], 2, "line 1: "),
            ("2Q1/Q3/3Q/1Q2 w KQkq - 0 1", [], 0, ""),
            ("id,c1,c2,c3,c4\n1,2,4,1,3", [], 0, ""),
            ("Unnamed: 0,p1,p2,p3,p4\n1,2,4,1,3", [], 0, ""),
            ("q1,q2,q3,q4\n2,4,1,3", [], 0, "line 1: 'q1,q2,q3,q4' is taken for a header"),
            ("1 2 3 4\n. Q . .\n. . . Q\nQ . . .\n. . Q .", [], 0, "line 1: '1 2 3 4' is taken"),
        ]:
            with self.subTest(text):
                process = self.start("check", "--piece", "queen", *words, stdin=-1)
                _, err = self.finish(process, None, text.encode())
                self.assertEqual(process.returncode, status, err)
                self.assertIn(said, err)

        (self.folder / "F").write_text("j1 j2\n3 4\n5 6\n")
        process = self.start("-n", 10, "--blocked", "@F")
        self.assertIn("--blocked: 4 squares", self.finish(process, None)[1])

    def annotated(self, text):
        """With a comment or a note on its first, last or a middle line; and whether a comment."""
        lines = text.split("\n")
        at = self.random.choice([0, self.random.randrange(len(lines)), -1])
        note = self.random.choice(
            [" # broken", "  # see a1, (2,3)", "#x", " broken", ",last", " (sic)"]
        )
        lines[at] += note
        return "\n".join([*self.clutter(), *lines, *self.clutter()]), "#" in note

    def test_a_note_changes_nothing_or_is_refused(self):
        for option in ["check", "--given", "--blocked"] * (30 if SANITIZED else 100):
            n, step = self.random.choice([5, 7]), self.random.randint(2, 3)
            squares = [(row, (1 + step * row) % n + 1) for row in range(1, n + 1)]
            text, ordinary = self.random.choice(list(styles(self.random, n, squares).values()))
            text, comment = self.annotated(text)
            # In a file of marks, even a title declares the size.
            text = text if option == "check" else text.replace("(n = 8)", f"(n = {n})")
            (self.folder / "F").write_text(text)
            words = ["check", "F"] if option == "check" else ["list", option, "@F"]
            process = self.start(*words, "-n", n, "--piece", "queen", "--json")
            out, err = self.finish(process, None)
            with self.subTest(text, option=option):
                if process.returncode == 2:
                    self.assertFalse(ordinary and comment, err)
                    self.assertRegex(err, r"line \d+: ")
                    continue
                found = [
                    tuple(sorted(map(tuple, json.loads(line)["squares"])))
                    for line in out.splitlines()
                ]
                marks = ((), squares) if option == "--blocked" else (squares, ())
                self.assertEqual(found, brute_force.placements(n, "queen", "plain", n, *marks))
                self.assertTrue(option == "check" or f"{option}: {n} squares" in err, err)
