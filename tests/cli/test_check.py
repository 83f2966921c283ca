"""check reads placements as people paste them."""

import itertools
import json
from xml.etree import ElementTree

import brute_force
from harness import Case

VALID = "valid: 4 queens stand on the 4x4 board"
DIAGRAM = ". * . .\n. . . *\n* . . .\n. . * .\n"
RULE = "+---+---+---+---+\n"

FOUR_QUEENS = [
    "2 4 1 3",
    "2-4-1-3",
    "2 – 4 – 1 – 3",
    "2,4,1,3,,",
    "2; 4; 1; 3",
    "2\t4\t1\t3",
    '"2","4","1","3"',
    "2.0, 4.0, 1.0, 3.0",
    "[2, 4, 1, 3]",
    "(2,4,1,3).",
    "| 2 | 4 | 1 | 3 |",
    "[1, 3, 0, 2]",
    "Solution 1: 2 4 1 3",
    "(4,3), (1, 2) (3,1),(2,4)",
    "[(0, 1), (1, 3), (2, 0), (3, 2)]",
    "[[1,2],[2,4],[3,1],[4,3]]",
    "b1 d2 a3 c4",
    "B1, D2, A3, C4",
    "Qb1 Qd2 Qa3 Qc4",
    "2Q1/Q3/3Q/1Q2 w - - 0 1",
    "solver release 1.2.3\nat(1,2) at(2,4) at(3,1) at(4,3)",
    "(1,2)\n(2,4)\n(3,1)\n(4,3)",
    "f(4) = 2:\n.\n2 4 1 3\n.",
    '{\n  "cols" : [2, 4, 1, 3]\n}',
    "q1,q2,q3,q4\n2,4,1,3",
    "run,first,second,third,fourth\n5,2,4,1,3",
    "{{2, 4, 1, 3}}",
    "| row | col |\n|---|---|\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 1 |\n| 4 | 3 |",
    '[".Q..",  // Solution 1\n "...Q",\n "Q...",\n "..Q."]',
    "Board,,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,",
    " _ _ _ _\n|_|A|_|_|\n|_|_|_|A|\n|A|_|_|_|\n|_|_|A|_|",
    DIAGRAM,
    DIAGRAM.replace("*", "Q").replace(" ", ""),
    DIAGRAM.replace("*", "q").replace(".", "-") + "-------\n",
    DIAGRAM.replace("*", "♛").replace(".", "·").replace(" ", "\t"),
    DIAGRAM.replace("\n", "\n\n") + "=======\n",
    "  1 2 3 4\n1 . * . .\n2 . . . *\n3 * . . .\n4 . . * .\n",
    "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n",
    RULE
    + "".join(f"| {' | '.join(row.split())} |\n{RULE}" for row in DIAGRAM.splitlines()).replace(
        ".", " "
    ),
]


class Check(Case):
    def check(self, text, *options, code=0):
        return self.out("check", "--piece", "queen", *options, stdin=text, code=code).splitlines()

    def test_every_way_to_write_four_queens(self):
        for text in FOUR_QUEENS:
            with self.subTest(text):
                [verdict] = self.check(text)
                self.assertEqual(verdict.removesuffix(" (numbered from 0)"), VALID)
                dressed = f"\ufeffThe 4 queens, as of 2026-01-31\nn = 4\n\n{text}\n\n".replace(
                    "\n", "\r\n"
                )
                for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                    self.assertEqual(self.check(dressed.encode(encoding)), [verdict])
        self.assertEqual(len(self.check("\n\n".join(FOUR_QUEENS))), len(FOUR_QUEENS))

    def test_diagrams_abreast(self):
        rows = [
            f"{row}     {row[::-1]}   {row.replace('.', '*', 1)}" for row in DIAGRAM.splitlines()
        ]
        verdicts = self.check("\n\n".join(rows) + "\n-------     -------   -------\n", code=1)
        self.assertEqual(verdicts, [VALID, VALID, "invalid: (1,1) and (1,2) attack along a row"])

    def test_two_data_frames(self):
        text = ",0,1,2,3\n0,2,4,1,3\n\n,0,1,2,3\n0,3,1,4,2"
        self.assertEqual(self.check(text), [VALID, VALID])

    def test_lists_abreast(self):
        crossed = "invalid: (1,1) and (2,2) attack along a diagonal"
        for gap in ("   ", "\t"):
            text = f"2 4 1 3{gap}1 2 4 3{gap}3 1 4 2\n1 2 3 4{gap}2 4 1 3"
            self.assertEqual(self.check(text, code=1), [VALID, crossed, VALID, crossed, VALID])
        self.assertEqual(self.check("b1 d2 a3 c4    c1 a2 d3 b4"), [VALID, VALID])
        self.assertEqual(len(self.check("1 5 8 6   3 7 2 4")), 1)

    def test_kinds_of_attack(self):
        for text, options, verdict in [
            ("1 3 1", [], "(1,1) and (3,1) attack along a column"),
            ("1 2 3", [], "(1,1) and (2,2) attack along a diagonal"),
            ("a1 a1", [], "a1 and a1 are the same square"),
            (
                "1 3 0 2",
                ["--piece", "amazon"],
                "(0,1) and (1,3) attack by a knight's move (numbered from 0)",
            ),
            ("a1 d2", ["--piece", "queen+camel"], "a1 and d2 attack by a 1,3 leap"),
            ("a1 e3", ["--piece", "queen+nightrider"], "a1 and e3 attack by a 1,2 ride"),
            ("(1,1) (2,2) (5,1)", ["--board", "torus"], "(1,1) and (2,2) attack along a diagonal"),
            ("3Q/4/1Q2/4", [], "d4 and b2 attack along a diagonal"),
            ("2 4 1 3", ["--board", "torus"], "(2,4) and (3,1) attack along a wrapped diagonal"),
            (
                "(1,1) (7,3)",
                ["--piece", "amazon", "--board", "torus", "-n", 7],
                "(1,1) and (7,3) attack by a wrapped knight's move",
            ),
        ]:
            self.assertEqual(self.check(text, *options, code=1), [f"invalid: {verdict}"])

    def test_the_size(self):
        self.assertEqual(self.check("(1,2) (5,3)"), ["valid: 2 queens stand on the 5x5 board"])
        self.assertEqual(self.check("2 4", "-n", 8), ["valid: 2 queens stand on the 8x8 board"])
        self.assertEqual(
            self.check("- - -\n- - -\n- q -"), ["valid: 1 queen stands on the 3x3 board"]
        )
        (self.folder / "file").write_text("2 4 1 3")
        self.assertEqual(self.check("", "4", "file"), [VALID])

    def test_a_declared_size(self):
        judge = "6\n0 1\n1 3\n2 5\n3 0\n4 2\n5 4"
        valid = "valid: 6 queens stand on the 6x6 board (numbered from 0)"
        self.assertEqual(self.check(judge, "-n", 6), [valid])
        self.assertEqual(self.check("n = 7\na1 c2"), ["valid: 2 queens stand on the 7x7 board"])
        self.assert_refused("line 1: the file says", "check", "-n", 7, stdin=judge)

    def test_what_is_ambiguous_or_unreadable(self):
        for text, cause, *options in [
            ("", "line 1: the input ends with no placement"),
            ("A title\n\n", "no placement"),
            ("Title\n2 4 x 3", "line 2: cannot read '2 4 x 3'"),
            ("2 4 one 3", "cannot read"),
            ("queens at a1 b3 c5", "cannot read"),
            ("(1,2), (2,4", "cannot read"),
            ("2.5 4 1 3", "cannot read"),
            ("1,2 2,4", "different separators"),
            ("2 -4 1 3", "different separators"),
            ("2,,1,3", "a row has no column"),
            ("2 4 0 3", "empty row"),
            ("0 1 0 0", "row of a diagram"),
            ("2413", "put a space between"),
            ("2 4 1 3\na=1, b=2, c=3, d=4", "line 2: cannot read"),
            ("2 4 1 3\nthen \uff11 \uff12 \uff13 \uff14", "line 2: cannot read"),
            ('{"n":4,"cols":[2,4,1,3],"times":[3,1,2]}', "unlike lists"),
            ("(1,1001)", "at most 1000x1000"),
            ("2 4 33", "too few numbers"),
            ("10", "lone number"),
            (",4,1,3", "first cell is empty"),
            ("3 -1 -1 -1", "negative"),
            (
                "Mine\nstart = [[1, 5], [2, 1]]",
                "line 2: attacks on the torus",
                "--board",
                "torus",
            ),
            ("O . .\n. . O\n. . .", "cannot read 'O'"),
            (DIAGRAM + ". . . .", "ends after 5 rows"),
            ("1\n2 4 1 3", "line 1: this is so short"),
            ("(1,1)\n(1,2)", "one placement or several"),
            ("1 5 8 6\n3 7 2 4", "line 2: this may go on from line 1"),
            ("x = [1,2,3,4]\ny = [2,4,1,3]", "the rows and the columns"),
            ("0,1,2,3\n2,4,1,3", "line 1: '0,1,2,3' may be a header"),
            ("1,2,4,1,3\n2,3,1,4,2", "a column or an index"),
            ("     1\t2 4 1 3", "a wide gap"),
            ("q2,q1,q3,q4\n4,2,1,3", "line 1: this may be chess squares, or a header"),
            ("row,col\nabout 1,3\n3,1\n2,4", "line 2: cannot read"),
            ('id,columns\n1,"2,4,1,3"', "do not match the header"),
            ("solution,row,col\n1,1,2\n1,2,4", "line 3: a cell beside"),
            ("cols = [2, 4,\n1, 3", "line 1: cannot read on to a ]"),
            ("(1,1)" * 2001, "2000 pieces at most", "--json"),
            ("(1,99999999999999999999)", "off the board"),
            ("a0", "off the board"),
            ("2 5 1 3", "off the board", "-n", 4),
            ("2 4 1 3", "4 rows", "-n", 3),
            (DIAGRAM, "4 squares wide", "-n", 5),
            (DIAGRAM[:16], "from line 1 is 4 squares wide, but ends after 2 rows"),
            (DIAGRAM.replace(". . . *", ". . *"), "line 2: this row has 3 squares"),
            (DIAGRAM.replace(". . . *", ". . . X"), "line 2: cannot read"),
            (b"\x89PNG\r\x1a\n\0\0", "not text"),
        ]:
            with self.subTest(text):
                self.assert_refused(cause, "check", *options, stdin=text)
        self.assertIn("one line", self.sqmpi("check", stdin="(1,2), (2,5),\n(3,8)", code=2)[1])

    def test_no_line_is_lost_at_either_end_of_a_table(self):
        for text, cause in [
            ("1,a1,a2,a3,a4\n2,b1,d2,a3,c4", "line 1: "),
            ("x,a1,a2,a3,a4\n2,b1,d2,a3,c4", "line 1: "),
            ("No. 1,a1,a2,a3,a4\n2,2,4,1,3", "line 1: "),
            ("row,col\n1,2\n2,4\n3,1\n4,four", "line 5: "),
            ("q1,q2,q3,q4\n2,4,1,3\n3,failed", "line 3: "),
            ("x,y\n(1,2)\n(2,4)", "line 2: "),
        ]:
            for joint in ",;\t|":
                with self.subTest(text, joint=joint):
                    said = self.sqmpi("check", stdin=text.replace(",", joint), code=2)[1]
                    self.assertIn(cause, said)

    def test_a_title_may_have_numbers_but_no_list(self):
        for title, *options in [
            ("Solution 1/92",),
            ("N=8, 92 solutions",),
            ("Solution 1 - 8 queens",),
            ("Solutions 1-10",),
            ("Solution 1, 0.02 s",),
            ("N-Queens (n = 8)", "-n", 4),
            ("Blocked queens, run5",),
            ("\u89e31",),
        ]:
            with self.subTest(title):
                text = f"{title}\n2 4 1 3"
                out, err = self.sqmpi("check", "--piece", "queen", *options, stdin=text)
                self.assertEqual(out, f"{VALID}\n")
                self.assertIn("is passed over as a title", err)
        for line in ["Try 1-3-2", "Try 1/3/2", "N=8, 1 3 next", "At 1, 3 too", "At 1 -3", "And v2"]:
            with self.subTest(line):
                self.assert_refused("line 1: cannot read", "check", stdin=f"{line}\n2 4 1 3")

    def test_unknown_headings_may_hide_an_index(self):
        headings = ["trial", "north", "east", "south", "west"]
        for joint in (",", ";", "\t", " | "):
            for row in ("12413", "52413", "72413", "02413", "01302"):
                text = f"{joint.join(headings)}\n{joint.join(row)}"
                with self.subTest(text):
                    self.assert_refused("line 2: the first number", "check", stdin=text)
        for text, *options in [
            ("trial,north,east,south,west\n5,2,4,1,3", "-n", 5),
            ("trial,north,east,south,west\n1,3,5,2,4",),
            ("first,second,third,fourth,fifth\n5,2,4,1,3",),
            ("Here is what we found\n5,2,4,1,3",),
        ]:
            with self.subTest(text):
                said = self.out("check", "--piece", "queen", *options, stdin=text)
                self.assertIn("valid: 5 queens", said)

    def test_a_fragment_is_no_placement_of_its_own(self):
        for text in ["(1,1)\n(2,2)\n(3,3)", "row,col\n1,1\n2,2\n3,3", "Q,,\n,Q,\n,,Q"]:
            self.assertEqual(
                self.check(text, code=1), ["invalid: (1,1) and (2,2) attack along a diagonal"]
            )

    def test_a_spreadsheets_error_is_no_comment(self):
        self.assertIn("line 2", self.sqmpi("check", stdin="2 4 1 3\n#REF!,4,1,3", code=2)[1])

    def test_json(self):
        lines = self.check("0 1 2\n\n2 4 1 3\nNext\n(1,1) (2,3)", "--json", code=1)
        crossed, full, partial = map(json.loads, lines)
        self.assertEqual(crossed["attacks"], [[[1, 1], [2, 2]], [[1, 1], [3, 3]], [[2, 2], [3, 3]]])
        self.assertEqual([each["valid"] for each in (crossed, full, partial)], [False, True, True])
        self.assertEqual((full["n"], full["engaged"], full["orbit"]), (4, 4, 2))
        self.assertEqual((partial["squares"], partial["attacks"]), ([[1, 1], [2, 3]], []))
        self.assertFalse("orbit" in crossed or "orbit" in partial)
        self.assertEqual(len(self.check("\n".join(lines), code=1)), 3)
        for n in (1, 5, 8):
            listed = self.out("list", n, "--piece", "queen", "--json")
            every = [json.loads(line) for line in self.check(listed, "--json")]
            squares = brute_force.placements(n, "queen", "plain", n)
            classes = [brute_force.least_image(n, each) for each in squares]
            self.assertEqual([tuple(map(tuple, each["squares"])) for each in every], squares)
            self.assertEqual([each["orbit"] for each in every], list(map(classes.count, classes)))
            self.assertEqual(
                [each["engaged"] for each in every],
                [brute_force.conflict_statistics(n, each)["engaged"] for each in squares],
            )

    def test_svg_draws_each_attack(self):
        text = "\n".join(self.check("1 2 3\n\n2 4 1 3", "--format", "svg", code=1))
        boards = ElementTree.fromstring(text).findall("{*}g")
        self.assertEqual(
            [[path.get("d") for path in board.findall("{*}path")] for board in boards],
            [["M0.5 0.5L1.5 1.5", "M0.5 0.5L2.5 2.5", "M1.5 1.5L2.5 2.5"], []],
        )

    def test_the_largest_board(self):
        columns = [*range(2, 1001, 2), *range(1, 1000, 2)]
        valid = ["valid: 1000 queens stand on the 1000x1000 board"]
        self.assertEqual(self.check(str(columns)), valid)
        self.assertEqual(self.check("\n".join(map(str, enumerate(columns, 1)))), valid)
        rows = ["." * (column - 1) + "Q" + "." * (1000 - column) for column in columns]
        self.assertEqual(self.check("\n".join(rows)), valid)
        self.assertEqual(
            self.check(str([*columns[:-1], 997]), code=1),
            ["invalid: (998,995) and (1000,997) attack along a diagonal"],
        )
        self.assert_refused("1001 rows", "check", stdin=str([*columns, 1]))

    def test_the_longest_line(self):
        self.assertEqual(self.check("2 4 1 3".ljust(65536) + "\r\n"), [VALID])
        self.assert_refused("line 1: a line may be 64 KiB", "check", stdin="2 4 1 3".ljust(65537))
        self.assertEqual(len(self.check("(1,1)" * 13000, code=1)), 1)

    def test_all_that_list_prints_reads_back(self):
        cases = [(n, [], ("columns", "pairs", "board")) for n in (1, 4, 5, 8)]
        cases += [
            (n, ["-k", k], ("pairs", "board")) for n, k in [(1, 0), (2, 1), (3, 0), (5, 2), (7, 1)]
        ]
        for n, pieces, formats in cases:
            count = int(self.out(n, "--piece", "queen", *pieces))
            for name in formats:
                text = self.out("list", n, "--piece", "queen", "--format", name, *pieces)
                verdicts = self.check(text, "-n", n)
                self.assertEqual(len(verdicts), count)
                self.assertIn(f"valid: {pieces[1] if pieces else n} queen", verdicts[-1])

    def test_random_placements_against_a_brute_force(self):
        pieces = ["superqueen", "queen", *self.random.sample(brute_force.PIECES, 4)]
        for piece, board in itertools.product(pieces, ("plain", "torus")):
            n = self.random.randint(6, 26)
            every = list(itertools.product(range(1, n + 1), repeat=2))
            text, expected = "", []
            for _ in range(100):
                squares = self.random.sample(every, self.random.randint(2, 4))
                expected.append(brute_force.is_valid(n, piece, board, squares))
                cells = ["Q" if square in squares else "." for square in every]
                text += (
                    self.random.choice(
                        [
                            " ".join(map(str, squares)),
                            " ".join(f"{chr(96 + column)}{row}" for row, column in squares),
                            "\n".join(" ".join(cells[at : at + n]) for at in range(0, n * n, n)),
                        ]
                    )
                    + "\n"
                )
            verdicts = self.check(text, "-n", n, "--piece", piece, "--board", board, code=1)
            self.assertEqual([verdict.startswith("valid") for verdict in verdicts], expected)
