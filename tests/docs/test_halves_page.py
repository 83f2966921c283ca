"""The case that docs/methods/halves.md works through is right, and the program agrees with it."""

import itertools
import re

from brute_force import is_valid
from cli.test_plans_page import cases_of, columns_of, numbers
from harness import ROOT, Case

PAGE = (ROOT / "docs" / "methods" / "halves.md").read_text()
PROSE = " ".join(PAGE.split())
N, CASE, COLUMNS = re.search(
    r"For (\d+) superqueens, case (\d+) gives those rows the columns ([\d, ]+)\.", PROSE
).groups()
N, CASE, COLUMNS = int(N), int(CASE), numbers(COLUMNS)
H = N // 2
TOPS, BOTTOMS = "UV", "XY"
BOARD = [row.split() for row in re.findall(rf"^    \d ((?: \S){{{N}}})", PAGE, re.M)]


def drawn(half):
    rows = range(H) if half in TOPS else range(H, N)
    return [(r, c) for r in rows for c in range(N) if BOARD[r][c] in (half, "*")]


def is_legal(squares):
    return is_valid(N, "superqueen", "plain", squares)


def fillings(rows, columns):
    halves = (list(zip(rows, order, strict=True)) for order in itertools.permutations(columns))
    return list(filter(is_legal, halves))


def diagonals(half, slope):
    return sorted({c + slope * (H - r) for r, c in drawn(half)} & set(range(N)))


def key(places):
    """Of an arm, from where each line's queen is along that line, from the middle outward."""
    return "".join(str(int((place < H) != (places[0] < H))) for place in places)


class WorkedCase(Case):
    def test_the_drawing_has_every_half_of_the_case(self):
        self.assertEqual(columns_of(N, CASE), COLUMNS)
        others = set(range(N)) - set(COLUMNS)
        self.assertCountEqual(map(drawn, TOPS), fillings(range(H), others))
        self.assertCountEqual(map(drawn, BOTTOMS), fillings(range(H, N), COLUMNS))

    def test_the_table_has_their_diagonals(self):
        rows = re.findall(r"^\| ([A-Z]) \| ([\d, ]+) \| ([\d, ]+) \|$", PAGE, re.M)
        self.assertEqual(
            {half: [numbers(right), numbers(left)] for half, right, left in rows},
            {half: [diagonals(half, 1), diagonals(half, -1)] for half in TOPS + BOTTOMS},
        )

    def test_the_split_leaves_one_solution(self):
        split = int(re.search(r"Split on diagonal (\d+) down to the right", PROSE)[1])
        shared = int(re.search(r"V shares diagonal (\d+) with X", PROSE)[1])
        self.assertEqual([h for h in TOPS + BOTTOMS if split in diagonals(h, 1)], list("UXY"))
        self.assertIn(shared, set(diagonals("V", 1)) & set(diagonals("X", 1)))
        pairs = itertools.product(TOPS, BOTTOMS)
        self.assertEqual([a + b for a, b in pairs if is_legal(drawn(a) + drawn(b))], ["VY"])

    def test_the_solution_has_those_keys(self):
        columns = [c for _, c in drawn("V") + drawn("Y")]
        rows = [columns.index(c) for c in range(N)]
        arms = [rows[H - 1 :: -1], rows[H:], columns[H - 1 :: -1], columns[H:]]
        left, right, top, bottom = map(key, arms)
        self.assertIn(f"L = {left}, R = {right}, T = {top} and B = {bottom}.", PROSE)
        # These are the conditions under which the arm rule gives 4.
        self.assertLess(rows[H - 1], H)
        self.assertIn(sum(c < H for c in columns[:H]), range(2, H - 1))
        self.assertTrue(left == right > max(top, bottom))
        self.assertIn("it weighs 4. So the case's tally is 4,", PROSE)

    def test_the_program_has_that_tally_in_the_unit_of_the_case_and_no_other(self):
        tally = re.search(r"the case's tally is (\d+)", PROSE)[1]
        self.sqmpi("count", "-n", N, "--method", "halves", "--checkpoint", "c")
        units = re.findall(r"^unit (\d+) ([1-9]\d*)", self.text_of("c"), re.M)
        found = {(CASE in cases_of(N, int(unit)), total) for unit, total in units}
        self.assertEqual(found, {(True, tally)})
