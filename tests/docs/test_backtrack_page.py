"""The case that docs/methods/backtrack.md works by hand, worked again."""

import re

import brute_force
from harness import ROOT, Case

PAGE = (ROOT / "docs" / "methods" / "backtrack.md").read_text()
PROSE = " ".join(PAGE.split())
ROWS = [row.split() for row in re.findall(r"(?m)^\d  ((?:\S ?)+)$", PAGE)]
N = len(ROWS)


def drawn(marks):
    """The squares with these marks, counting from 1 as brute_force does."""
    return [(r + 1, c + 1) for r in range(N) for c in range(N) if ROWS[r][c] in marks]


def number(pattern):
    return int(re.search(pattern, PROSE)[1])


def open_squares(row, pieces):
    squares = [(row + 1, column + 1) for column in range(N)]
    return [s for s in squares if brute_force.is_valid(N, "queen", "plain", {*pieces, s})]


class BacktrackPage(Case):
    def test_the_opening(self):
        digits = [number(r"Take case (\d+)") // N**row % N for row in range(N // 2)]
        self.assertIn(f"are {', '.join(map(str, digits))}:", PROSE)
        self.assertEqual(drawn("Q"), [(row + 1, digit + 1) for row, digit in enumerate(digits)])

    def test_the_search(self):
        row = number(r"squares of row (\d+) open")
        self.assertEqual(open_squares(row, drawn("Q")), [s for s in drawn("qo") if s[0] == row + 1])
        self.assertEqual(open_squares(number(r"nothing in row (\d+)"), drawn("Qo")), [])

    def test_the_second_plans_dealing(self):
        fixed = number(r"above, f = (\d+)")
        part, parts = number(r"part (\d+) leads"), 2 * N**fixed
        start, pieces, table = 0, [], []
        for row in range(fixed):
            columns = [c - 1 for _, c in open_squares(row, pieces) if row != 1 or c > N // 2]
            quotient, remainder = divmod(part, len(columns))
            column = columns[(remainder + start) % len(columns)]
            listed = ", ".join(map(str, columns))
            table.append(f"| {part} | {parts} | {listed} | {remainder} | {start} | {column} |")
            pieces.append((row + 1, column + 1))
            part, parts = quotient, len(range(remainder, parts, len(columns)))
            start += remainder
        self.assertEqual(table, re.findall(r"(?m)^\| \d+ \| \d+ \|.*", PAGE))
        self.assertEqual((part, pieces), (0, drawn("Q")))

    def test_the_tally(self):
        solutions = brute_force.placements(N, "queen", "plain", N, drawn("Q"))
        self.assertEqual(solutions, [tuple(drawn("Qq"))])
        self.assertEqual(len(solutions), number(r"makes (\d+) solution"))
        tally = number(r"the tally is (\d+)")
        self.assertEqual(tally, 2 * len(solutions))
        self.sqmpi(*re.search(r"of `sqmpi (.*?)`", PROSE)[1].split(), "--checkpoint", "c")
        unit = number(r"in unit (\d+)")
        self.assertRegex(self.text_of("c"), rf"(?m)^unit {unit} {tally} ")
