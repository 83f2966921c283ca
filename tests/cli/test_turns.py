"""Solutions that a turn keeps, on both boards; classes on the torus; and estimating classes."""

import itertools
import re
import shutil

from brute_force import PIECES, placements
from harness import TESTS, Case, published

# OEIS A053994, by Matthias Engelhardt, and A033148, by the size of the board.
TORUS_CLASSES = {1: 1, 5: 1, 7: 1, 11: 2, 13: 11, 17: 97, 19: 354, 23: 31381}
QUARTER_TURNS = {28: 32896, 29: 43776, 32: 406784, 33: 667904, 36: 5845504, 37: 8650752}


def turned(n, solution):
    return frozenset((column, n + 1 - row) for row, column in solution)


def torus_images(n, solution):
    for _ in range(4):
        solution = turned(n, solution)
        for image, down, across in itertools.product(
            (solution, [(c, r) for r, c in solution]), range(n), range(n)
        ):
            yield frozenset(((r + down) % n + 1, (c + across) % n + 1) for r, c in image)


class Turns(Case):
    def figure(self, n, name, *options, **how):
        return int(self.out("classes", n, "--by", name, "--no-checkpoint", *options, **how))

    def test_any_piece_on_either_board_against_brute_force(self):
        boards = [(n, "plain") for n in (1, 4, 5, 6, 8)] + [(n, "torus") for n in (5, 7, 8)]
        pieces = ["queen", "queen+leaper:4,6", "queen+rider:2,5", *self.random.sample(PIECES, 2)]
        for (n, board), piece in itertools.product(boards, pieces):
            solutions = set(map(frozenset, placements(n, piece, board, n)))
            options = ["--piece", piece, "--board", board]
            options += self.random.choice([[], ["--double-check"]])
            expected = {
                "half-turn": sum(turned(n, turned(n, s)) == s for s in solutions),
                "quarter-turn": sum(turned(n, s) == s for s in solutions),
            }
            if board == "torus":
                expected["fundamental"] = len({frozenset(torus_images(n, s)) for s in solutions})
            with self.subTest(n=n, options=options):
                self.assertEqual({x: self.figure(n, x, *options) for x in expected}, expected)

    def test_a_leapers_classes_on_a_torus_that_has_some(self):
        for n, piece in [(13, "superqueen"), (17, "queen+leaper:1,3"), (13, "queen+rider:1,4")]:
            options = ["--piece", piece, "--board", "torus"]
            listed = self.out("list", n, *options).splitlines()
            left = {frozenset(enumerate(map(int, line.split()), 1)) for line in listed}
            classes = 0
            while left:
                left -= set(torus_images(n, next(iter(left))))
                classes += 1
            expected = f"total {len(listed)}\nfundamental {classes}\n"
            self.assertEqual((self.out("classes", n, *options), classes > 0), (expected, True))

    def test_published_terms(self):
        for n, classes in TORUS_CLASSES.items():
            found = self.figure(n, "fundamental", "--piece", "queen", "--board", "torus")
            self.assertEqual(found, classes)
        out = self.out("classes", "28..37", "--piece", "queen", "--by", "quarter-turn")
        self.assertEqual(out, "".join(f"{n} {QUARTER_TURNS.get(n, 0)}\n" for n in range(28, 38)))
        self.assertEqual(self.figure(21, "orbits-of-4"), published("A352662")[21])

    def test_the_shifts_of_a_torus_whose_size_is_not_prime(self):
        """With the published total, Burnside's sum must give the published classes."""
        torus = ["25", "--piece", "queen", "--board", "torus"]
        self.sqmpi("classes", *torus, "--by", "half-turn", "--checkpoint", "c")
        tallies = re.findall(r"(?m)^unit \d+ (\d+),(\d+),(\d+) ", self.text_of("c-shifts"))
        half, quarter, shifts = (sum(map(int, entry)) for entry in zip(*tallies, strict=True))
        kept = published("A051906")[25] + shifts + 625 * (half + 2 * quarter)
        self.assertEqual(kept, 395551 * 8 * 625)

    def test_burnsides_sum_checks_a_total_that_nothing_else_does(self):
        command = ["classes", "17", "--board", "torus", "--checkpoint", "c"]
        self.sqmpi(*command)
        text = self.text_of("c")
        self.rewrite("c", re.sub(r"(?m)^unit 0 (\d+)", lambda m: f"unit 0 {int(m[1]) + 34}", text))
        self.sqmpi("status", "c")
        out, err = self.sqmpi(*command, code=1)
        self.assertEqual((out, "do not make whole orbits" in err), ("", True))

    def test_boards_with_no_quarter_turn_have_nothing_to_search(self):
        for n in (34, 35):
            result = self.json("classes", n, "--by", "orbits-of-2")
            self.assertEqual((result["orbits_of_2"], result["units_total"]), ("0", 1))

    def test_shards_verifying_and_a_second_plan_that_regroups(self):
        command = ["classes", "21", "--piece", "queen", "--by", "quarter-turn", "--checkpoint"]
        for index in range(2):
            self.sqmpi(*command, index, "--shard", f"{index}/2")
        out = self.out("merge", "-o", "all", "0-quarter-turn", "1-quarter-turn")
        self.assertEqual(out, "quarter-turn 704\n")
        self.assertIn("64 of 64", self.out("verify", "all", "--all"))
        self.sqmpi(*command, "second", "--double-check")
        self.assertIs(self.json("status", "all", "second-quarter-turn")["plans_agree"], True)
        first, second = (
            sorted(re.findall(r"(?m)^unit \d+ (\d+)", self.text_of(name)))
            for name in ("all", "second-quarter-turn")
        )
        self.assertNotEqual(first, second)

    def test_a_named_search_of_the_release_goes_on_among_the_half_turns(self):
        old = TESTS / "fixtures" / "checkpoints" / "f1p1-backtrack-symmetric.ckpt.gz"
        shutil.copy(old, self.folder / "c-symmetric")
        self.assertEqual(self.out("classes", 18, "--by", "orbits-of-2", "--checkpoint", "c"), "0\n")
        self.assertTrue(self.json("status", "c-symmetric")["complete"])

    def test_backtracking_can_confirm_it(self):
        command = ["classes", "16", "--by", "half-turn"]
        ours, theirs = self.json(*command), self.json(*command, "--method", "backtrack")
        self.assertEqual((ours["method"], theirs["method"]), ("turns", "backtrack"))
        self.assertEqual(ours["half_turn"], theirs["half_turn"])

    def test_the_checkpoint_of_turns_does_not_answer_for_backtracking(self):
        command = ["classes", "14", "--by", "half-turn", "--save-every", "0s"]
        ours = self.json(*command)
        self.assert_refused("name the file itself", "status", ".")
        theirs = self.json(*command, "--method", "backtrack")
        self.assertEqual((ours["method"], theirs["method"]), ("turns", "backtrack"))
        self.assertIs(
            self.json("status", ours["checkpoint"], theirs["checkpoint"])["plans_agree"], True
        )
        (self.folder / ours["checkpoint"]).unlink()
        again = self.json(*command, "--method", "backtrack")
        self.assertEqual(again["checkpoint"], theirs["checkpoint"])
        self.out(*command, "--checkpoint", "own.ckpt.gz")
        self.assert_refused(
            "turns", *command, "--checkpoint", "own.ckpt.gz", "--method", "backtrack"
        )

    def test_refusals(self):
        self.assert_refused("many sizes", "classes", 13, "--board", "torus", "--by", "orbits-of-4")
        self.assert_refused("to 37", "classes", 38, "--by", "half-turn")
        self.assert_refused("to 32", "classes", 33)
        self.assert_refused("not 'oeis'", "estimate", "oeis", "A051223", "-n", 16)
        self.assert_refused("all the placements", 12, "--method", "turns")
        self.assert_refused("only of `estimate classes`", "estimate", 12, "--by", "half-turn")
        self.assert_refused("empty board", "estimate", "classes", 12, "--given", "a1")


class Estimates(Case):
    def estimate(self, *arguments):
        """It samples every case of so small a board, however slow the machine is."""
        return self.json("estimate", "classes", *arguments, "--max-time", "1h")

    def test_it_prices_what_the_figure_needs(self):
        both = self.estimate(14)
        self.assertEqual((both["question"], both["projected_count"]), ("count", "5180"))
        self.assertTrue(0 < both["symmetric_core_seconds"] < both["core_seconds"])
        self.assertEqual(self.estimate(14, "--by", "total")["symmetric_core_seconds"], 0)
        search = self.estimate(20, "--piece", "queen", "--by", "orbits-of-2")
        self.assertEqual((search["method"], search["projected_count"]), ("turns", "480"))
        self.assertEqual(search["symmetric_core_seconds"], search["core_seconds"])
        err = self.sqmpi("estimate", "classes", 13, "--board", "torus", "--by", "half-turn")[1]
        self.assertIn(" classes -n 13 --by half-turn --board torus", err)
