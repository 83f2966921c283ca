"""N pieces on a board where some row or column has no square: 0, with no search."""

import gzip
import shutil

import brute_force
from harness import TESTS, Case

FIXTURES = TESTS / "fixtures" / "checkpoints" / "closed"


def closings(n, piece, board):
    """A blocked row, a blocked column, and a row that needs a given piece's attacks to close it."""
    lines = range(1, n + 1)
    attacked = brute_force.attacked(n, piece, board, (2, n - 1))
    rest = [(4, column) for column in lines if (4, column) not in attacked]
    return [
        ["--blocked", brute_force.as_pairs((3, column) for column in lines)],
        ["--blocked", brute_force.as_pairs((row, n) for row in lines)],
        ["--given", f"(2,{n - 1})", "--blocked", brute_force.as_pairs(rest)],
    ]


class ClosedLines(Case):
    def assert_one_empty_unit(self, *problem):
        result = self.json(*problem, "--no-checkpoint")
        self.assertEqual((int(result["count"]), result["units_total"]), (0, 1))
        estimate = self.json("estimate", *problem)
        self.assertEqual((int(estimate["projected_count"]), estimate["cases_total"]), (0, 1))

    def test_any_piece_on_either_board(self):
        for n, piece, board in [
            (28, "superqueen", "plain"),
            (32, "queen", "plain"),
            (31, "queen+leaper:2,5", "plain"),
            (37, "queen+rider:1,3", "plain"),
            (37, "superqueen", "torus"),
            (35, "queen+rider:1,2", "torus"),
            (30, "queen", "torus"),
        ]:
            for index, marks in enumerate(closings(n, piece, board)):
                problem = [n, "--piece", piece, "--board", board, *marks]
                with self.subTest(problem):
                    self.assert_one_empty_unit(*problem, *["--double-check"] * ((n + index) % 2))

    def test_by_colours(self):
        for marks in closings(21, "queen", "plain"):
            self.assert_one_empty_unit(21, "--piece", "queen", "--method", "colours", *marks)

    def test_a_line_with_one_square_left_is_not_closed(self):
        for piece, board, n in [("queen", "plain", 9), ("superqueen", "torus", 13)]:
            whole = (1, 1), (2, 4) if board == "torus" else (2, 3)
            (solution, *_) = brute_force.placements(n, piece, board, n, whole)
            squares = [(row, column) for row in range(1, n + 1) for column in range(1, n + 1)]
            problem = [n, "--piece", piece, "--board", board, "--no-checkpoint"]
            others = brute_force.as_pairs(s for s in squares if s not in solution)
            for marks in (["--given", brute_force.as_pairs(solution)], ["--blocked", others]):
                self.assertEqual(self.out(*problem, *marks), "1\n")

    def test_fewer_pieces_need_no_square_in_every_line(self):
        row = [(3, column) for column in range(1, 8)]
        expected = brute_force.placements(7, "queen", "plain", 6, blocked=row)
        problem = [7, "-k", 6, "--piece", "queen", "--blocked", brute_force.as_pairs(row)]
        self.assertEqual(int(self.out(*problem)), len(expected))

    def test_checkpoints_of_every_version_finish(self):
        problem = [20, "--piece", "queen", *closings(20, "queen", "plain")[0]]
        for name, finished in (("f2p1", False), ("f2p2", True), ("f2p3s", True)):
            path = FIXTURES / f"{name}-cover-closed.ckpt.gz"
            copy = self.folder / path.name
            shutil.copy(path, copy)
            self.assertEqual(self.json("status", copy)["complete"], finished)
            flags = ["--double-check"] * name.endswith("s")
            self.assertEqual(self.out(*problem, *flags, "--checkpoint", copy), "0\n")
            self.assertIn(gzip.decompress(path.read_bytes()).decode(), self.text_of(copy))
            self.sqmpi("verify", "--all", copy)
