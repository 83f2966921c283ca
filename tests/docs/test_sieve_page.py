"""The case that docs/methods/sieve.md works by hand, worked again."""

import itertools
import math
import re

import brute_force
from cli.test_plans_page import shuffle
from harness import ROOT, Case

PAGE = (ROOT / "docs" / "methods" / "sieve.md").read_text()
PROSE = " ".join(PAGE.split())
ROWS = [row.split() for row in re.findall(r"(?m)^\d  (\S.*)$", PAGE)]
N, K = len(ROWS), 4
SQUARES = list(itertools.product(range(N), repeat=2))


def numbers(pattern):
    return [int(number) for number in re.search(pattern, PROSE).groups()]


def fits(*squares):
    return brute_force.is_valid(N, "queen", "plain", {(r + 1, c + 1) for r, c in squares})


[CASE], [CUT] = numbers(r"Take case (\d+)"), numbers(r"starts in row (\d)")
COLUMNS = numbers(r"top has columns (\d) and (\d)")
TOPS = {top: {(r, c) for r, c in SQUARES if r < CUT and top in ROWS[r][c]} for top in "abcd"}


def tally_of(case):
    """By the page's rules for the first plan, from every placement."""
    sets = sorted(sum(1 << c for c in pair) for pair in itertools.combinations(range(N), K // 2))
    cut, columns = K // 2 + case // len(sets), sets[case % len(sets)]
    mirrored = int(f"{columns:0{N}b}"[::-1], 2)
    tally = 0
    for placement in brute_force.placements(N, "queen", "plain", K):
        first, second, third, _ = sorted((r - 1, c - 1) for r, c in placement)
        if third[0] == cut and 1 << first[1] | 1 << second[1] == columns:
            tally += (second[0] + cut > N - 1) + (second[0] + cut >= N - 1)
    return tally * ((columns < mirrored) + (columns <= mirrored))


class SievePage(Case):
    def test_the_tops(self):
        pairs = itertools.combinations([s for s in SQUARES if s[1] in COLUMNS], 2)
        tops = [set(pair) for pair in pairs if pair[1][0] == CUT - 1 and fits(*pair)]
        self.assertCountEqual(TOPS.values(), tops)

    def test_the_bitsets(self):
        for r, c in SQUARES[CUT * N :]:
            sparing = "".join(name for name, top in TOPS.items() if fits((r, c), *top))
            self.assertEqual(ROWS[r][c], sparing or ".")

    def test_the_bottoms(self):
        pairs = itertools.combinations([s for s in SQUARES if s[1] not in COLUMNS], 2)
        bottoms = [(a, b) for a, b in pairs if a[0] == CUT and fits(a, b)]
        found = sum(len(set(ROWS[r][c]) & set(ROWS[s][d])) for (r, c), (s, d) in bottoms)
        self.assertEqual([len(bottoms), found], numbers(r"The (\d+) bottoms .*? make (\d+) in"))
        self.assertEqual([2 * found], numbers(r"the tally is (\d+)"))
        self.assertEqual(tally_of(CASE), 2 * found)

    def test_the_program_has_these_cases(self):
        self.sqmpi(*re.search(r"of `sqmpi (.*?)`", PROSE)[1].split(), "--checkpoint", "c")
        cases = (N - K + 1) * math.comb(N, K // 2)
        units = re.findall(r"(?m)^unit (\d+) (\d+) ", self.text_of("c"))
        self.assertEqual(
            {int(unit): int(tally) for unit, tally in units},
            {unit: tally_of(shuffle(unit, cases)) for unit in range(cases)},
        )
