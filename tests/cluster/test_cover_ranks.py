"""The torus, riders and marked squares reach other ranks."""

from cli.test_cover_counts import TORUS, marked_game
from harness import SANITIZED, Case, published, together


class CoverOnRanks(Case):
    def test_marked_boards_match_a_brute_force(self):
        games = [(11, "queen", "torus"), (9, "queen+rider:4,5", "plain")]
        for game in games[: 1 if SANITIZED else 2]:
            words, expected = marked_game(self.random, *game)
            with self.subTest(words):
                self.assertEqual(int(self.out(*words, ranks=3)), expected)

    # Rank 0 may finish a small board alone. Here each unit is counted on two ranks.
    def test_every_rank_counts_the_same_board(self):
        n = 13 if SANITIZED else 15
        words = [n, "--piece", "queen", "--given", "c1", "--blocked", "(2,1) (7,9) (13,13)"]
        expected = self.out(*words, "--method", "backtrack")
        result = self.json(*words, "--method", "cover", "--audit", "100%", ranks=2, **together())
        self.assertEqual((result["method"], result["count"]), ("cover", expected.strip()))
        self.assertEqual(result["units_confirmed"], result["units_total"])

    def test_the_torus(self):
        n = 17 if SANITIZED else 23
        self.assertEqual(int(self.out(n, *TORUS, ranks=2)), published("A051906")[n])
