"""The example in docs/methods/solve.md holds, by the rules of the game and for the program."""

import itertools
import re
import shlex

import brute_force
from harness import ROOT, Case

PAGE = (ROOT / "docs" / "methods" / "solve.md").read_text()
WORDS = shlex.split(re.search(r"^    sqmpi (solve .*)", PAGE, re.M)[1])


def squares_in(text):
    return [(int(row), int(column)) for row, column in re.findall(r"\((\d),(\d)\)", text)]


def option(name):
    return WORDS[WORDS.index(name) + 1]


N, GIVEN, BLOCKED = (
    int(option("-n")),
    squares_in(option("--given")),
    squares_in(option("--blocked")),
)
SIDE = range(1, N + 1)


def open_squares(pieces):
    attacked = [brute_force.attacked(N, "queen", "plain", piece) for piece in pieces]
    return set(itertools.product(SIDE, SIDE)).difference(pieces, BLOCKED, *attacked)


def in_line(squares, axis, line):
    return sorted(square for square in squares if square[axis] == line)


class SolvePage(Case):
    def test_the_drawn_board(self):
        free = open_squares(GIVEN)
        signs = {**dict.fromkeys(free, "o"), **dict.fromkeys(BLOCKED, "x"), GIVEN[0]: "Q"}
        drawn = [
            " ".join(signs.get((row, column), "-") for column in SIDE)
            + f"   {len(in_line(free, 0, row)) or ''}"
            for row in SIDE
        ]
        drawn += ["", " ".join(str(len(in_line(free, 1, column)) or " ") for column in SIDE)]
        self.assertIn("".join(f"    {line}".rstrip() + "\n" for line in drawn), PAGE)

    def test_the_tries(self):
        free = open_squares(GIVEN)
        lines = [in_line(free, axis, line) for axis in (0, 1) for line in SIDE]
        tightest = min(filter(None, lines), key=len)
        self.assertIn(f"Column {tightest[0][1]} has the fewest", PAGE)
        tries = re.findall(r"^\| (\(.*) \| (.*) \| (.*) \|$", PAGE, re.M)
        self.assertEqual([squares_in(tried)[0] for tried, _, _ in tries], tightest)
        for tried, forced, ending in tries:
            pieces = GIVEN + squares_in(tried)
            for square in squares_in(forced):
                self.assertEqual(in_line(open_squares(pieces), 0, square[0]), [square])
                pieces.append(square)
            columns = " ".join(str(column) for _, column in sorted(pieces))
            endings = [
                f"Row {row} has no square"
                for row in SIDE
                if not in_line({*open_squares(pieces), *pieces}, 0, row)
            ]
            self.assertIn(ending, [f"Complete: `{columns}`"] if len(pieces) == N else endings)

    def test_the_program_agrees(self):
        self.assertIn(f"Complete: `{self.out(*WORDS, '--format', 'columns').strip()}`", PAGE)
        further = re.search(r"Were (\S+) blocked too", PAGE)[1]
        words = [f"{word} {further}" if word == option("--blocked") else word for word in WORDS]
        self.assertEqual(self.out(*words, code=1), "none\n")
