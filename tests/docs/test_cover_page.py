"""The case that docs/methods/cover.md works by hand, worked again."""

import itertools
import re

import brute_force
from harness import ROOT, Case

PAGE = (ROOT / "docs" / "methods" / "cover.md").read_text()
PROSE = " ".join(PAGE.split())
ROWS = [row.split() for row in re.findall(r"(?m)^\d  ((?:\S ?)+)$", PAGE)]
N = len(ROWS)
SQUARES = set(itertools.product(range(N), repeat=2))


def drawn(marks):
    return {(r, c) for r, c in SQUARES if ROWS[r][c] in marks}


def number(pattern):
    return int(re.search(pattern, PROSE)[1])


def live_beside(pieces):
    return {
        (r, c)
        for r, c in SQUARES - drawn("x")
        if all(r != a and c != b and abs(r - a) != abs(c - b) for a, b in pieces)
    }


def tightest_line(live):
    lines = [
        (f"{kind} {i}", across, sorted(square for square in live if square[axis] == i))
        for axis, kind, across in [(0, "row", "columns"), (1, "column", "rows")]
        for i in range(N)
    ]
    return min((line for line in lines if line[2]), key=lambda line: len(line[2]))


class CoverPage(Case):
    def test_the_root(self):
        top, bottom, ends = N // 2 - 1, N - N // 2, (0, N - 1)
        self.assertEqual(drawn("A"), {(top, 0)})
        barred = {(bottom, end) for end in ends} | set(itertools.product(ends, (top, bottom)))
        self.assertEqual(drawn("x"), barred)
        # Each root has one number, and 64 more go by the squares that its other sides may take.
        shares = [(N - 2 - 2 * margin + 1) ** 3 for margin in range(N // 2)]
        self.assertEqual(number(r"the first has (\d+) of"), 1 + 64 * (N - 2) ** 3 // sum(shares))

    def test_the_dealing(self):
        index, width = number(r"Take case (\d+)"), number(r"the first has (\d+) of")
        pieces, table = drawn("A"), []
        while width > 1:
            name, across, squares = tightest_line(live_beside(pieces))
            places = ", ".join(str(square[across == "columns"]) for square in squares)
            choice = index % len(squares)
            row, column = squares[choice]
            table.append(
                f"| {index} | {width} | {name} | {across} {places} | {ROWS[row][column]} |"
            )
            pieces.add((row, column))
            index, width = index // len(squares), len(range(choice, width, len(squares)))
        self.assertEqual(table, re.findall(r"(?m)^\| \d+ \| \d+ \|.*", PAGE))
        self.assertEqual(pieces, drawn("ABCD"))
        while len(pieces) < N:
            (forced,) = tightest_line(live_beside(pieces))[2]
            pieces.add(forced)
        self.assertEqual(pieces, drawn("ABCDq"))

    def test_the_tally(self):
        given, barred = ([(r + 1, c + 1) for r, c in drawn(marks)] for marks in ("ABCD", "x"))
        solutions = len(brute_force.placements(N, "queen", "plain", N, given, barred))
        self.assertEqual(solutions, number(r"makes (\d+) solution"))
        tally = number(r"the tally is (\d+)")
        self.assertEqual(tally, 3 * number(r"here weighs (\d+)") * solutions)
        self.sqmpi(*re.search(r"of `sqmpi (.*?)`", PROSE)[1].split(), "--checkpoint", "c")
        unit = number(r"all of unit (\d+)")
        self.assertRegex(self.text_of("c"), rf"(?m)^unit {unit} {tally} ")
