"""The example of docs/methods/turns.md, recomputed."""

import re

from brute_force import placements
from harness import ROOT, Case


class Page(Case):
    def test_the_example(self):
        page = (ROOT / "docs" / "methods" / "turns.md").read_text()
        words = " ".join(page.split())
        index, n = map(int, re.search(r"Case (\d+) of the quarter turns of (\d+)", words).groups())
        fixed = re.search(r"row 0 in column (\d), and that of row 1 in column (\d)", words).groups()
        self.assertEqual(tuple(map(int, fixed)), (index % n, index // n))
        rows = [line.split() for line in re.findall(r"(?m)^    ([.ab ]+)$", page)]
        drawn = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        solutions = [{(r - 1, c - 1) for r, c in s} for s in placements(n, "queen", "plain", n)]
        kept = [s for s in solutions if s == {(c, n - 1 - r) for r, c in s}]
        held = [s for s in kept if {(0, index % n), (1, index // n)} <= s]
        self.assertEqual(held, [{square for square in drawn if drawn[square] != "."}])
        tally = re.search(r"the tally is (\d+)", words)[1]
        self.assertEqual(int(tally), 2 * len(held))
        self.sqmpi("classes", n, "--piece", "queen", "--by", "quarter-turn", "--checkpoint", "c")
        tallies = re.findall(r"(?m)^unit \d+ (\d+)", self.text_of("c-quarter-turn"))
        self.assertEqual((len(tallies), sorted(set(tallies))), (n * n, ["0", tally]))
