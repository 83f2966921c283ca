"""Boards with given and blocked squares, by the colours method."""

import brute_force
from harness import QUEENS, Case, published

COLOURS = ["--method", "colours"]


def flags_for(given, blocked):
    marks = {"--given": given, "--blocked": blocked}
    return [w for flag, some in marks.items() if some for w in (flag, brute_force.as_pairs(some))]


class MarkedColours(Case):
    def test_random_marks_count_as_by_brute_force(self):
        for n, piece in [*((n, "queen") for n in range(4, 10)), (10, "superqueen")]:
            given, blocked = brute_force.random_marks(
                self.random, n, piece, "plain", n // 7, n // 2
            )
            problem = [n, "--piece", piece, *flags_for(given, blocked)]
            with self.subTest(problem):
                expected = brute_force.placements(n, piece, "plain", n, given, blocked)
                for flags in ([], ["--double-check"]):
                    self.assertEqual(int(self.out(*problem, *COLOURS, *flags)), len(expected))

    def test_every_solution_holds_a_square_or_avoids_it(self):
        for n in (15, 16):
            square = f"({self.random.randint(1, n)},{self.random.randint(1, n)})"
            problem = [n, "--piece", "queen", *COLOURS]
            holds = self.out(*problem, "--given", square)
            avoids = self.out(*problem, "--blocked", square, "--double-check")
            self.assertEqual(int(holds) + int(avoids), published(QUEENS)[n], square)

    def test_auto_takes_colours_only_on_open_boards(self):
        squares = [(row, column) for row in range(1, 23) for column in range(1, 23)]
        given = [(11, 5), (4, 9), (17, 14), (7, 20), (20, 2)]
        for marks, method in [
            (flags_for([], [(1, 1)]), "colours"),
            (flags_for(given[:1], []), "colours"),
            (flags_for(given, []), "cover"),
            (flags_for([], self.random.sample(squares, 240)), "cover"),
        ]:
            estimate = self.sample(2, 22, "--piece", "queen", *marks)
            self.assertEqual(estimate["method"], method, marks)

    def test_ranks_share_the_count(self):
        problem = [15, "--piece", "queen", "--given", "h8", *COLOURS, "--double-check"]
        self.assertEqual(self.out(*problem, ranks=2), self.out(*problem[:5], "--method", "cover"))
