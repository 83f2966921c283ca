"""The test vector in docs/plans.md holds, both for a rendering of the docs and for the program."""

import math
import re
import zlib

from harness import ROOT, Case

PAGE = (ROOT / "docs" / "plans.md").read_text()
WORD = 2**64


def table(first_headings):
    """The cells of each row of the page's table that starts with those headings."""
    rows = re.search(rf"^\| {re.escape(first_headings)} .*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1]
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def numbers(cell):
    return [int(number) for number in cell.split(",")]


def scramble(x):
    x %= WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB % WORD
    return x ^ x >> 31


def shuffle(p, cases):
    b = next(b for b in range(1, 33) if 4**b >= cases)
    while True:
        high, low = divmod(p, 2**b)
        for r in (1, 2, 3, 4):
            high, low = low, high ^ scramble(r * 2**32 + low) % 2**b
        p = high * 2**b + low
        if p < cases:
            return p


def cases_and_units(n):
    cases = math.comb(n // 2 * 2, n // 2)
    return cases, min(cases, 2 ** min(max(4 * n // 3 - 16, 6), 20))


def cases_of(n, unit):
    cases, units = cases_and_units(n)
    return [shuffle(p, cases) for p in range(unit, cases, units)]


def columns_of(n, case):
    columns = []
    for k in range(n // 2, 0, -1):
        j = max(j for j in range(n) if math.comb(j, k) <= case)
        case -= math.comb(j, k)
        columns.insert(0, j if j < n // 2 else j + n % 2)
    return columns


def solutions(n, leap, bottom):
    """The solutions whose bottom half is on those columns, as the column of each row's queen."""

    def extend(queens, safe):
        r = len(queens)
        if r == n:
            yield queens
            return
        for c in safe[0]:
            below = [
                [x for x in row if abs(x - c) not in (0, down) and {down, abs(x - c)} != leap]
                for down, row in enumerate(safe[1:], 1)
            ]
            if all(below):
                yield from extend((*queens, c), below)

    top = [c for c in range(n) if c not in bottom]
    return extend((), [top] * len(top) + [bottom] * len(bottom))


def weight(column, second):
    n, h = len(column), len(column) // 2
    row = [column.index(c) for c in range(n)]
    if n % 2 and column[h] != h:
        row_reach, column_reach = h - column[h], h - row[h]
        return 8 * (0 < column_reach < row_reach if second else 0 < row_reach < column_reach)

    def key(arm):
        return [((place < h) == (arm[0] < h)) == second for place in arm[1:]]

    left, right = key(row[h - 1 :: -1]), key(row[n - h :])
    top, bottom = key(column[h - 1 :: -1]), key(column[n - h :])
    if (row[h - 1] >= n - h) != second or left < right:
        return 0
    upper, lower = ([c for c in range(h) if (row[c] < h) == side] for side in (True, False))
    if min(len(upper), len(lower)) < 2:
        return 4 if left > right else 2
    if max(top, bottom) > left:
        return 0
    ties = [top, bottom].count(left)
    if left == right:
        return 2 if ties == 2 else 4
    if ties != 1:
        return 0 if ties else 8
    middle = (n - 1) / 2
    offsets = [(abs(row[c] - middle), middle - c) for c in (upper if top == left else lower)]
    to_row, to_column = min((pair for pair in offsets if pair[0] != pair[1]), key=sum)
    return 8 * (to_row < to_column)


def fingerprint(unit, tally):
    return scramble(scramble(scramble(unit + 1) + tally % WORD) + tally // WORD) or 1


def id_of(line, witness):
    _, unit, tally, seconds = line.split()
    w = 0
    for byte in witness.encode():
        w = scramble(w + byte)
    microseconds = int(seconds.replace(".", ""))
    return scramble(fingerprint(int(unit), int(tally)) + scramble(microseconds + w))


class Vector(Case):
    def test_scramble(self):
        self.assertIn(f"scramble(1) is 0x{scramble(1):016X}.", PAGE)

    def test_the_cases_of_a_unit(self):
        for n, cases, units, held in table("n | C | U"):
            self.assertEqual(cases_and_units(int(n)), (int(cases), int(units)))
            self.assertEqual(cases_of(int(n), 5), numbers(held))

    def test_the_number_of_units_on_every_board(self):
        for n in range(4, 33):
            plan = self.json(n, "--method", "halves", "--dry-run")
            self.assertEqual(plan["units_total"], cases_and_units(n)[1], n)

    def test_the_columns_of_a_case(self):
        in_order = [[j for j in range(12) if x >> j & 1] for x in range(2**12)]
        in_order = [bits for bits in in_order if len(bits) == 6]
        self.assertEqual([columns_of(12, case) for case in range(924)], in_order)
        for n, case, columns in table("n | Case"):
            self.assertEqual(columns_of(int(n), int(case)), numbers(columns))

    def test_the_tallies_of_a_unit(self):
        for size, piece, *tallies in table("n | Piece"):
            n, leap = int(size), {"queen": None, "superqueen": {1, 2}}[piece]
            found = [s for case in cases_of(n, 5) for s in solutions(n, leap, columns_of(n, case))]
            for second, tally in zip((False, True), tallies, strict=True):
                with self.subTest(n=n, second=second):
                    self.assertEqual(sum(weight(s, second) for s in found), int(tally))
                    name, plan = f"{n} {second}", ["--double-check"] * second
                    plan += ["--method", "halves", "--shard", "5/64", "--checkpoint", name]
                    self.sqmpi(n, "--piece", piece, *plan)
                    self.assertIn(f"\nunit 5 {tally} ", self.text_of(name))

    def test_the_hashes(self):
        text = re.sub("(?m)^    ", "", re.search(r"    sqmpi-checkpoint 2\n(    .*\n)+", PAGE)[0])
        *header, part, by, unit, strike = text.splitlines(keepends=True)
        self.assertEqual(part, f"part-of {zlib.crc32(''.join(header).encode()):08x}\n")
        self.assertEqual(strike, f"strike 5 {id_of(unit, by.removeprefix('by ').strip())}\n")
        stated = re.search(r"has the fingerprint 0x(\w+)", PAGE)[1]
        self.assertEqual(int(stated, 16), fingerprint(5, int(unit.split()[2])))

        self.rewrite("standing", text.removesuffix(strike))
        status = self.json("status", "standing")
        self.assertEqual((status["units_done"], status["digest"]), (1, stated.lower()))
        self.rewrite("struck", text)
        self.assertEqual(self.units_done("struck"), 0)
