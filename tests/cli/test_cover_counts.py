"""The cover method as a user meets it: the torus, riders, and given and blocked squares."""

import itertools

import brute_force
from brute_force import as_pairs
from harness import SANITIZED, TESTS, Case, available_isas, published

TORUS = ["--piece", "queen", "--board", "torus"]
PLANS = ([], ["--double-check"])


def published_riders():
    """Each rider's counts, by n."""
    lines = (TESTS / "fixtures" / "riders.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {piece: dict(enumerate(map(int, terms.split()), 1)) for _, piece, terms in rows}


def marked_game(random, n, piece, board):
    """Words for a board whose marks spare one solution, if it has any, and its count."""
    solutions = brute_force.placements(n, piece, board, n, [(1, random.randint(1, n))])
    spared = random.choice(solutions) if solutions else [(1, 1)]
    given = random.sample(spared, min(len(spared), random.randint(1, 2)))
    others = sorted(set(itertools.product(range(1, n + 1), repeat=2)) - set(spared))
    blocked = random.sample(others, random.randint(1, n))
    words = ["-n", n, "--piece", piece, "--board", board]
    words += ["--given", as_pairs(given), "--blocked", as_pairs(blocked)]
    return words, len(brute_force.placements(n, piece, board, n, given, blocked))


class Cover(Case):
    def test_auto_takes_it_where_it_is_fastest(self):
        for method, *words in [
            ("cover", 13, *TORUS),
            ("cover", 13, "--board", "torus"),
            ("cover", 13, "--piece", "queen+nightrider"),
            ("cover", 13, "--given", "c1"),
            ("cover", 13, "--piece", "queen+zebra", "--blocked", "c1"),
            ("halves", 13),
            ("backtrack", 7, *TORUS, "-k", 3),
            ("backtrack", 5, *TORUS),
        ]:
            with self.subTest(words):
                self.assertEqual(self.json(*words)["method"], method)
        self.assert_refused("N pieces", 13, "-k", 3, "--method", "cover")

    def test_toroidal_queens_on_every_kernel(self):
        n = 19 if SANITIZED else 23
        for isa, plan in itertools.product(available_isas(), PLANS):
            with self.subTest(isa=isa, plan=plan):
                out = self.out(n, *TORUS, "--isa", isa, "--no-checkpoint", *plan)
                self.assertEqual(int(out), published("A051906")[n])

    def test_published_riders(self):
        last = 12 if SANITIZED else 16
        for (piece, terms), plan in zip(published_riders().items(), itertools.cycle(PLANS)):
            with self.subTest(piece):
                expected = "".join(f"{n} {terms[n]}\n" for n in range(last - 2, last + 1))
                self.assertEqual(self.out(f"{last - 2}..{last}", "--piece", piece, *plan), expected)

    def test_marked_boards_match_a_brute_force(self):
        games = [(9, "queen", "plain"), (11, "queen", "torus"), (11, "superqueen", "torus")]
        games += [(9, piece, "plain") for piece in self.random.sample(brute_force.PIECES, 5)]
        total = 0
        for game in games[:: 3 if SANITIZED else 1]:
            words, expected = marked_game(self.random, *game)
            total += expected
            for plan in PLANS:
                with self.subTest(words=words, plan=plan):
                    result = self.json(*words, *plan)
                    self.assertEqual((result["method"], int(result["count"])), ("cover", expected))
                    self.assertEqual(result["published"], "unknown")
        self.assertGreater(total, 0)

    def test_a_checkpoint_resumes_only_with_its_own_squares(self):
        words = [13, "--piece", "queen", "--blocked", "a1", "--checkpoint", "c"]
        self.sqmpi(*words, "--shard", "0/2")
        self.sqmpi(13, "--piece", "queen", "--blocked", "a2", "--checkpoint", "c", code=2)
        self.sqmpi(13, "--piece", "queen", "--checkpoint", "c", code=2)
        with_corner = self.out(13, "--piece", "queen", "--given", "a1", "--method", "backtrack")
        self.assertEqual(int(self.out(*words)) + int(with_corner), published("A000170")[13])
        self.sqmpi("verify", "--all", "c")

    def test_the_largest_torus_is_estimated_and_stops_promptly(self):
        result = self.json("estimate", 37, *TORUS, "--max-time", "0.1s", "--threads", 1)
        self.assertLessEqual(result["worker_memory_bytes"], 64 << 20)
        self.assertGreater(result["cases_total"], 1 << 36)  # single cases, and not groups of them
        brief = ["--max-time", "0.5s", "--threads", 2, "--no-checkpoint"]
        stopped = self.json(37, *TORUS, *brief, code=75)
        self.assertEqual((stopped["units_done"], stopped["units_total"]), (0, 1 << 20))
        self.assertEqual(self.out(36, *TORUS), "0\n")
        self.assert_refused("37", 38, *TORUS)
