"""The cover method on boards that take seconds: published terms, and units of larger boards."""

from cli.test_cover_counts import PLANS, TORUS, published_riders
from harness import Case, published


class CoverTerms(Case):
    def test_the_first_torus_whose_size_is_no_prime(self):
        for plan in PLANS:
            self.assertEqual(int(self.out(25, *TORUS, *plan)), published("A051906")[25])

    def test_riders(self):
        for piece, terms in published_riders().items():
            n = 24 if piece.endswith("1,2") else max(n for n in terms if terms[n] < 10**7)
            for plan in PLANS:
                with self.subTest(piece=piece, plan=plan):
                    self.assertEqual(int(self.out(n, "--piece", piece, *plan)), terms[n])

    # One square has an nth of the solutions, and a search from it uses no symmetry.
    def test_leapers_on_the_torus_against_a_given_square(self):
        for piece in ("superqueen", "queen+leaper:1,5", "queen+leaper:4,6"):
            words = [19, "--piece", piece, "--board", "torus"]
            self.assertEqual(int(self.out(*words)), 19 * int(self.out(*words, "--given", "e7")))

    def test_the_plain_counter_confirms_random_units(self):
        for name, words in [
            ("torus", [25, "--board", "torus"]),
            ("torus-rider", [37, "--board", "torus", "--piece", "queen+rider:1,6"]),
            ("rider", [26, "--piece", "queen+rider:1,2"]),
        ]:
            with self.subTest(name):
                unstarted = self.json(*words, "--max-time", "0s", "--no-checkpoint", code=75)
                units = unstarted["units_total"]
                shard = f"{self.random.randrange(units)}/{units}"
                self.sqmpi(*words, "--shard", shard, "--checkpoint", name)
                self.assertIn("1 of 1", self.out("verify", "--all", name))

    def test_an_estimate_covers_the_published_count(self):
        result = self.sample(800, 31, *TORUS)
        error = abs(int(result["projected_count"]) - published("A051906")[31])
        self.assertLess(error, 2 * int(result["projected_count_error"]))
