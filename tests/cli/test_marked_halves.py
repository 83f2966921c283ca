"""Halves counts boards with given and blocked squares, like any other."""

import re

import brute_force
from harness import Case

HALVES = ["--method", "halves"]
LEAPERS = [piece for piece in brute_force.PIECES if "rider" not in piece]


class MarkedHalves(Case):
    def test_random_boards_count_as_by_brute_force(self):
        found = 0
        for _ in range(30):
            n = self.random.randint(4, 9)
            piece = self.random.choice(["queen", self.random.choice(LEAPERS)])
            given, blocked = brute_force.random_marks(self.random, n, piece, "plain", 1, n)
            expected = len(brute_force.placements(n, piece, "plain", n, given, blocked))
            problem = [n, "--piece", piece, *HALVES, "--no-checkpoint"]
            problem += ["--given", brute_force.as_pairs(given)] if given else []
            problem += ["--blocked", brute_force.as_pairs(blocked)] if blocked else []
            problem += self.random.choice([[], ["--double-check"]])
            with self.subTest(problem):
                self.assertEqual(int(self.out(*problem)), expected)
            found += expected
        self.assertGreater(found, 0)

    def test_a_closed_row_leaves_one_empty_unit(self):
        row = brute_force.as_pairs([(5, column) for column in range(1, 29)])
        result = self.json(28, "--blocked", row, *HALVES, "--no-checkpoint")
        self.assertEqual((result["count"], result["units_total"]), ("0", 1))

    def tallies(self, *problem):
        name = f"{len(self.files())}.ckpt.gz"
        self.sqmpi(*problem, *HALVES, "--checkpoint", name)
        units = dict(re.findall(r"(?m)^unit (\d+) (\d+) ", self.text_of(name)))
        return sorted(map(int, units.values()))

    def test_the_second_plan_regroups_whatever_symmetry_the_marks_have(self):
        for n in (10, 11):
            corners = [(1, 1), (1, n), (n, 1), (n, n)]
            turned = [(1, 2), (2, n), (n, n - 1), (n - 1, 1)]
            shapes = [corners[:1], corners[1:2], corners[:2], corners[1:3], corners, turned]
            marks = [["--blocked", brute_force.as_pairs(squares)] for squares in shapes]
            for mark in [*marks, ["--given", "f6"], ["--given", "b6"], ["--blocked", "a2"]]:
                problem = [n, "--piece", "queen", *mark]
                with self.subTest(problem):
                    first, second = self.tallies(*problem), self.tallies(*problem, "--double-check")
                    self.assertEqual(sum(first), sum(second))
                    self.assertNotEqual(first, second)

    def test_auto_takes_it_on_an_open_board_and_ranks_agree_with_cover(self):
        problem = [16, "--blocked", "a1", "--no-checkpoint"]
        result = self.json(*problem, ranks=3)
        self.assertEqual(result["method"], "halves")
        self.assertEqual(result["count"], self.json(*problem, "--method", "cover")["count"])
