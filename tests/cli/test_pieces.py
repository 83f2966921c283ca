"""Ranges of k, the board of size 0, and the sieve as a user meets it."""

import json
import re
import subprocess

import brute_force
from harness import ROOT, Case, available_isas, published

QUEENS = ["--piece", "queen"]


def queens(n, least=0, most=None):
    """The published counts of k queens."""
    ks = range(least, (n if most is None else most) + 1)
    return [1 if k == 0 else 0 if k > n else published("A348129")[(n, k)] for k in ks]


def lines(counts, least=0, start=""):
    return "".join(f"{start}{k} {count}\n" for k, count in enumerate(counts, least))


class Ranges(Case):
    def test_every_k_on_every_kernel(self):
        for isa in available_isas():
            for plan in ([], ["--double-check"]):
                out = self.out(10, "-k", "all", *QUEENS, "--isa", isa, "--no-checkpoint", *plan)
                self.assertEqual(out, lines(queens(10)))

    def test_a_range_has_one_checkpoint_of_its_own(self):
        self.assertEqual(self.out(8, "-k", "3..5", *QUEENS), lines(queens(8, 3, 5), 3))
        self.assertEqual(self.out(8, "-k", "3..3", *QUEENS), lines(queens(8, 3, 3), 3))
        self.assertEqual(self.out(8, "-k", "ALL", *QUEENS), self.out(8, "-k", " 0 .. 8", *QUEENS))
        names = [f"sqmpi-queen-8-k{ks}.ckpt.gz" for ks in ("3to5", "3to3", "0to8")]
        for name, ks in zip(names, ("3..5", "3..3", "all"), strict=True):
            self.assertEqual(self.out(8, "-k", ks, *QUEENS, "--dry-run"), f"{name}\n")
        self.sqmpi(8, "-k", "3..5", *QUEENS, "--checkpoint", names[0])
        for other in ("3", "3..4"):
            again = [8, "-k", other, *QUEENS, "--checkpoint", names[0]]
            self.assert_refused("it counts 3 to 5 queens on the 8x8 board", *again)

    def test_json(self):
        result = self.json(8, "-k", "6..10", *QUEENS)
        self.assertEqual(result["by_pieces"], list(map(str, queens(8, 6, 10))))
        self.assertEqual(result["count"], str(sum(queens(8, 6, 10))))
        self.assertEqual((result["k"], result["k_last"], result["method"]), (6, 10, "sieve"))
        self.assertEqual(result["published"], "agrees")
        self.assertNotIn("by_pieces", self.json(8, "-k", 6, *QUEENS))

    def test_a_range_of_n_starts_each_line_with_n(self):
        expected = "".join(lines(queens(n), 0, f"{n} ") for n in range(6))
        self.assertEqual(self.out("0..5", "-k", "all", *QUEENS), expected)
        expected = "".join(lines(queens(n, 1, 2), 1, f"{n} ") for n in range(4))
        self.assertEqual(self.out("0..3", "-k", "1..2", *QUEENS), expected)

    def test_any_piece_board_and_marks_count_as_by_brute_force(self):
        for _ in range(20):
            n, board = self.random.randint(1, 6), self.random.choice(["plain", "torus"])
            piece = self.random.choice(brute_force.PIECES)
            given, blocked = brute_force.random_marks(self.random, n, piece, board, 2, 4)
            problem = [n, "-k", "all", "--piece", piece, "--board", board, "--no-checkpoint"]
            problem += ["--given", brute_force.as_pairs(given)] if given else []
            problem += ["--blocked", brute_force.as_pairs(blocked)] if blocked else []
            counts = [
                k >= len(given) and len(brute_force.placements(n, piece, board, k, given, blocked))
                for k in range(n + 1)
            ]
            with self.subTest(problem):
                self.assertEqual(self.out(*problem), lines(map(int, counts)))

    def test_resuming_shards_status_and_merge(self):
        problem = [9, "-k", "2..9", *QUEENS]
        self.stop_after(5, *problem, "--shard", "0/2", "--checkpoint", "a")
        self.assertNotIn("by_pieces", self.json("status", "a"))
        for shard, name in enumerate("ab"):
            self.assertEqual(self.out(*problem, "--shard", f"{shard}/2", "--checkpoint", name), "")
        counts = queens(9, 2)
        self.assertEqual(self.out("merge", "-o", "both", "a", "b"), lines(counts, 2))
        for command in (["status", "both"], ["merge", "-o", "again", "a", "b"]):
            self.assertEqual(self.json(*command)["by_pieces"], list(map(str, counts)))
        report = self.out("status", "both")
        self.assertIn(f"count       {sum(counts)}\n{lines(counts, 2, 'pieces      ')}", report)
        self.assertNotIn("b-file  ", report)  # the sum of these k is no term
        self.assertIn("b-file for  A252593: 9 13848\n", report)
        self.assertIn("64 of 64", self.out("verify", "--all", "both"))

    def test_ranks(self):
        self.assertEqual(self.out(10, "-k", "all", *QUEENS, ranks=3), lines(queens(10)))

    def test_the_second_plan_confirms_the_first(self):
        self.sqmpi(9, "-k", "all", *QUEENS, "--checkpoint", "sqmpi-queen-9-k0to9.ckpt.gz")
        self.assertTrue(self.json(9, "-k", "all", *QUEENS, "--double-check")["plans_agree"])

    def test_an_estimate_is_of_the_sum(self):
        estimate = self.sample(4000, 10, "-k", "all", *QUEENS)
        error = abs(int(estimate["projected_count"]) - sum(queens(10)))
        self.assertLess(error, 2 * int(estimate["projected_count_error"]))
        self.assertLess(error, sum(queens(10)) / 4)
        self.assertLess(estimate["worker_memory_bytes"], 64 << 20)

    def spoil(self, entry, by):
        """Adds to an entry of one unit's tally, in the checkpoint "c"."""

        def changed(match):
            tally = list(map(int, match[1].split(",")))
            tally[entry] += by
            return "unit 0 " + ",".join(map(str, tally))

        self.rewrite("spoilt", re.sub(r"(?m)^unit 0 (\S+)", changed, self.text_of("c")))

    def test_each_k_is_held_to_its_own_symmetry(self):
        self.sqmpi(9, "-k", "all", "--piece", "queen+rider:1,5", "--checkpoint", "c")
        for k, factor in ((2, 4), (3, 4), (4, 2), (5, 2), (6, 4)):
            self.spoil(k, factor // 2)
            out, err = self.sqmpi("merge", "-o", f"{k}", "spoilt", code=1)
            self.assertEqual(out, "")
            self.assertRegex(err, f"for k = {k}, .* a multiple of {factor}")

    def test_each_k_is_held_against_its_published_count(self):
        self.sqmpi(8, "-k", "all", *QUEENS, "--checkpoint", "c")
        self.spoil(8, 8)
        out, err = self.sqmpi("merge", "-o", "merged", "spoilt", code=1)
        self.assertEqual(out, "")
        self.assertIn("for k = 8, the count 100 contradicts the published 92", err)
        self.assertEqual(self.json("status", "spoilt", code=1)["published"], "differs")

    def test_what_cannot_be_done_is_refused(self):
        for cause, *command in [
            ("runs backwards", 8, "-k", "5..3"),
            ("from 0 to 32", 8, "-k", "0..33"),
            ("from 0 to 32", 8, "-k", "..3"),
            ("from 0 to 32", 8, "-k", "1..2..3"),
            ("from 0 to 32", 8, "-k", "-1..3"),
            ("from 1 to 32", 33, "-k", "0..3", "--board", "torus"),
            ("one number of pieces at a time", 8, "-k", "all", "--method", "backtrack"),
            ("one number of pieces at a time", "4..8", "-k", "4..4", "--method", "halves"),
            ("list takes one K", "list", 8, "-k", "2..3"),
            ("every row", "classes", 8, "-k", "all"),
            ("every row", "estimate", "classes", 8, "-k", "all"),
            ("N pieces", "conflicts", 8, "-k", "all"),
            ("2 pieces are given", 8, "-k", "0..1", "--given", "a1 d2"),
        ]:
            with self.subTest(command):
                self.assert_refused(cause, *command)

    def test_the_last_k_on_the_command_line_stands(self):
        self.assertEqual(self.out(8, "-k", "all", "-k", 2, *QUEENS), f"{queens(8)[2]}\n")

    def test_the_referee_adds_up_one_k_and_refuses_a_range(self):
        referee = self.folder / "referee"
        subprocess.run(["cc", "-o", referee, ROOT / "results" / "referee.c"], check=True)
        for k, code, said in (("5", 0, f"{queens(8)[5]}\n"), ("5..5", 2, "a count for one k")):
            self.sqmpi(8, "-k", k, *QUEENS, "--method", "sieve", "--checkpoint", k)
            text = self.text_of(k)
            done = subprocess.run(referee, input=text, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, code)
            self.assertIn(said, done.stdout + done.stderr)


class EmptyBoard(Case):
    def test_it_has_one_placement(self):
        self.assertEqual(self.out("-n", "0..0"), "0 1\n")
        self.assertEqual(self.out("-n", "0..0", "-k", 2, "--board", "torus"), "0 0\n")
        self.assertEqual(self.files(), {})
        self.assertEqual(self.out("-n", "0..4", *QUEENS, "-o", "b"), "0 1\n1 1\n2 0\n3 0\n4 2\n")
        self.assertEqual(self.files()["b"], b"0 1\n1 1\n2 0\n3 0\n4 2\n")
        self.assertEqual(self.out(stdin="0..1\n"), "0 1\n1 1\n")

    def test_json(self):
        first, second = map(json.loads, self.out("0..1", "-k", "0..1", "--json").splitlines())
        self.assertEqual((first["n"], first["count"], first["by_pieces"]), (0, "1", ["1", "0"]))
        self.assertEqual((second["n"], second["by_pieces"]), (1, ["1", "1"]))

    def test_it_is_only_for_a_range_without_marks(self):
        self.assert_refused("from 1 to 32", "-n", 0)
        self.assert_refused("has no squares", "-n", "0..5", "--blocked", "a1")
