"""A second plan regroups the solutions, even where the given and blocked squares are symmetric."""

import re
import shutil

import brute_force
from harness import TESTS, Case, published

OLD = TESTS / "fixtures" / "checkpoints" / "f2p1s-cover-centre.ckpt.gz"
OLD_PROBLEM = ["11", "--piece", "queen", "--given", "f6"]


def symmetries(n, board):
    """Maps of the squares, which count from 1."""
    maps = [
        lambda r, c: (c, r),
        lambda r, c: (n + 1 - c, n + 1 - r),
        lambda r, c: (n + 1 - r, c),
        lambda r, c: (r, n + 1 - c),
        lambda r, c: (n + 1 - r, n + 1 - c),
        lambda r, c: (c, n + 1 - r),
    ]
    if board == "torus":
        maps.append(lambda r, c: (r % n + 1, (c + 1) % n + 1))
        maps.append(lambda r, c: ((1 - r) % n + 1, (1 - c) % n + 1))
    return maps


def orbit(square, symmetry):
    squares = [square]
    while (image := symmetry(*squares[-1])) != square:
        squares.append(image)
    return squares


class Regrouping(Case):
    def counted(self, *arguments):
        """The count, the plan's version, and the units' tallies that are not 0, sorted."""
        name = f"{len(self.files())}.ckpt.gz"
        count = int(self.json(*arguments, "--checkpoint", name)["count"])
        text = self.text_of(name)
        units = dict(re.findall(r"(?m)^unit (\d+) (\d+) ", text))
        tallies = sorted(int(tally) for tally in units.values() if tally != "0")
        self.assertEqual(sum(tallies), count)
        return count, self.version_of(name), tallies

    def version_of(self, name):
        return int(re.search(r"(?m)^plan .* version=(\d+)", self.text_of(name))[1])

    def assert_regroups(self, *problem):
        first, second = self.counted(*problem), self.counted(*problem, "--double-check")
        self.assertEqual(first[0], second[0])
        self.assertNotEqual(first[2], second[2])
        self.assertEqual((first[1], second[1]), (1, 2))
        return second[0]

    def test_one_given_queen_on_a_diagonal_or_an_axis(self):
        problem = ["15", "--piece", "queen", "--method", "cover"]
        self.assertEqual(self.assert_regroups(*problem, "--given", "h8"), 110176)
        by_backtracking = self.json(*problem[:3], "--given", "a8", "--method", "backtrack")["count"]
        self.assertEqual(self.assert_regroups(*problem, "--given", "a8"), int(by_backtracking))

    def test_one_given_queen_on_the_torus(self):
        for n in (13, 17):
            count = self.assert_regroups(n, "--piece", "queen", "--board", "torus", "--given", "a1")
            self.assertEqual(n * count, published("A051906")[n])

    def test_symmetric_marks(self):
        for method, board, n, k in [
            ("cover", "plain", 10, 10),
            ("cover", "torus", 13, 13),
            ("backtrack", "plain", 9, 9),
            ("backtrack", "plain", 7, 4),
            ("backtrack", "torus", 7, 3),
        ]:
            whole = brute_force.placements(n, "queen", board, k) if n < 13 else None
            for symmetry in symmetries(n, board):
                square = (self.random.randint(1, n), self.random.randint(1, n))
                blocked, given = orbit(square, symmetry), []
                if whole is None:  # a given piece keeps brute force quick
                    squares = [(r, c) for r in range(1, n + 1) for c in range(1, n + 1)]
                    kept = [s for s in squares if symmetry(*s) == s and s not in blocked]
                    if not kept:
                        continue
                    given = [self.random.choice(kept)]
                    expected = brute_force.placements(n, "queen", board, k, given, blocked)
                else:
                    expected = [p for p in whole if not set(p) & set(blocked)]
                problem = [n, "-k", k, "--piece", "queen", "--board", board, "--method", method]
                problem += ["--blocked", brute_force.as_pairs(blocked)]
                problem += ["--given", brute_force.as_pairs(given)] if given else []
                with self.subTest(problem):
                    self.assertEqual(self.assert_regroups(*problem), len(expected))

    def test_given_pieces_in_the_first_rows_leave_something_to_regroup(self):
        given = [(1, 1), (2, 3)]
        problem = ["9", "-k", 5, "--piece", "queen", "--given", brute_force.as_pairs(given)]
        expected = brute_force.placements(9, "queen", "plain", 5, given)
        self.assertEqual(self.assert_regroups(*problem), len(expected))

    def test_small_boards_count_as_by_brute_force(self):
        for _ in range(25):
            n, board = self.random.randint(1, 7), self.random.choice(["plain", "torus"])
            k, piece = self.random.randint(1, min(n, 4)), self.random.choice(brute_force.PIECES)
            problem = [n, "-k", k, "--piece", piece, "--board", board, "--double-check"]
            with self.subTest(problem):
                expected = brute_force.placements(n, piece, board, k)
                self.assertEqual(int(self.json(*problem)["count"]), len(expected))

    def test_sound_second_plans_keep_version_1(self):
        for method in ("halves", "colours", "necklaces", "cover"):
            problem = ["12", "--piece", "queen", "--method", method, "--double-check"]
            self.sqmpi(*problem, "--checkpoint", method)
            self.assertEqual(self.version_of(method), 1)

    def test_a_shard_beside_one_of_version_1_takes_it_and_they_merge(self):
        shutil.copy(OLD, self.folder / "0-of-2.ckpt.gz")
        shard = [*OLD_PROBLEM, "--double-check", "--shard", "1/2", "--checkpoint"]
        for name, version in (("1-of-2.ckpt.gz", 1), ("apart.ckpt.gz", 2)):
            self.sqmpi(*shard, name)
            self.assertEqual(self.version_of(name), version)
        merged = self.json("merge", "-o", "both", "0-of-2.ckpt.gz", "1-of-2.ckpt.gz")
        expected = brute_force.placements(11, "queen", "plain", 11, [(6, 6)])
        self.assertEqual(int(merged["count"]), len(expected))
        self.sqmpi("merge", "-o", "mixed", "0-of-2.ckpt.gz", "apart.ckpt.gz", code=2)
