"""list, solve and attacks, and small counts, against a brute force."""

import itertools
import json
import os
import pty
import re
import zlib
from xml.etree import ElementTree

import brute_force
from harness import PATIENCE, SANITIZED, Case, published

GAMES = list(itertools.product(("superqueen", "queen"), ("plain", "torus")))
UNHURRIED = ["--max-time", "1h"]
SVG = "{http://www.w3.org/2000/svg}"


def read_pairs(text):
    pairs = [re.findall(r"\((\d+),(\d+)\)", line) for line in text.splitlines()]
    return [tuple((int(row), int(column)) for row, column in line) for line in pairs]


def read_board(lines):
    return [
        (r, c)
        for r, line in enumerate(lines, 1)
        for c, cell in enumerate(line.split(), 1)
        if cell == "*"
    ]


class Listing(Case):
    def test_lists_and_counts_match_a_brute_force(self):
        for (piece, board), n in itertools.product(GAMES, range(1, 8)):
            game = ["-n", n, "--piece", piece, "--board", board]
            for k in range(n + 2):
                with self.subTest(piece=piece, board=board, n=n, k=k):
                    expected = brute_force.placements(n, piece, board, k)
                    self.assertEqual(read_pairs(self.out("list", *game, "-k", k)), expected)
                    self.assertEqual(self.out(*game, "-k", k), f"{len(expected)}\n")

    def test_superqueens_on_the_torus(self):
        plain = read_pairs(self.out("list", "13", "--format", "pairs"))
        expected = [p for p in plain if brute_force.is_valid(13, "superqueen", "torus", p)]
        self.assertTrue(expected)
        self.assertEqual(
            read_pairs(self.out("list", "13", "--board", "torus", "--format", "pairs")), expected
        )
        self.assertEqual(self.out("13", "--board", "torus"), f"{len(expected)}\n")

    def test_fundamental_and_engaged(self):
        queens = ["list", "--piece", "queen", "--format", "pairs"]
        for n, k in [(8, 8), (5, 3), (5, 1)]:
            every = brute_force.placements(n, "queen", "plain", k)
            least = sorted({brute_force.least_image(n, p) for p in every})
            self.assertEqual(read_pairs(self.out(*queens, n, "-k", k, "--fundamental")), least)
        every = read_pairs(self.out(*queens, "10"))
        for k in (3, 4):
            expected = [p for p in every if brute_force.conflict_statistics(10, p)["engaged"] == k]
            self.assertEqual(read_pairs(self.out(*queens, "10", "--engaged", k)), expected)

    def test_formats(self):
        four = ["list", "4", "--piece", "queen"]
        self.assertEqual(self.out(*four), "2 4 1 3\n3 1 4 2\n")
        self.assertEqual(self.out(*four, "--limit", 0), "")
        first, second = self.out(*four, "--format", "board").split("\n\n")
        self.assertEqual(first, ". * . .\n. . . *\n* . . .\n. . * .")
        self.assertEqual(read_board(second.splitlines()), [(1, 3), (2, 1), (3, 4), (4, 2)])

    def test_a_terminal_gets_boards_abreast_that_read_back(self):
        screen, terminal = pty.openpty()
        self.sqmpi("list", "10", "--format", "board", stdout=terminal)
        text = os.read(screen, 9999)
        os.close(screen)
        os.close(terminal)
        self.assertEqual(text.splitlines()[0].count(b"*"), 3)
        self.assertEqual(self.out("check", stdin=text).count("valid: 10 superqueens"), 4)

    def test_svg(self):
        for n, limit, boards in [(4, 9, 2), (3, 9, 0), (11, 1024, 1024), (11, 1025, 1025)]:
            sheet = ElementTree.fromstring(
                self.out("list", n, "--piece", "queen", "--format", "svg", "--limit", limit)
            )
            drawn = sheet.findall(f"{SVG}g")
            self.assertEqual([len(board.findall(f"{SVG}use")) for board in drawn], [n + 1] * boards)
            self.assertEqual("height" in sheet.attrib, sheet.find(f"{SVG}style") is None)
        sheet = ElementTree.fromstring(
            self.out("list", 4, "--piece", "queen", "--format", "svg", "--engaged", 4)
        )
        lines = [path.get("d") for path in sheet.find(f"{SVG}g").findall(f"{SVG}path")]
        self.assertEqual(len(lines), 2)
        self.assertIn("M1.5 0.5L0 2M4 2L2.5 3.5", lines)

    def test_the_widest_boards(self):
        for piece, n in [("queen", 31)] if SANITIZED else [("queen", 32), ("superqueen", 32)]:
            [squares] = read_pairs(
                self.out("list", n, "--piece", piece, "--limit", 1, "--format", "pairs")
            )
            self.assertEqual(len(squares), n)
            self.assertTrue(brute_force.is_valid(n, piece, "plain", squares))

    def test_marked_boards_keep_their_order_when_it_looks_ahead(self):
        for (piece, board), k in itertools.product(GAMES, (11, 10)):
            given, blocked = brute_force.random_marks(self.random, 11, piece, board, 1, 25)
            game = ["list", 11, "-k", k, "--piece", piece, "--board", board]
            marks = ["--blocked", brute_force.as_pairs(blocked)]
            for given_now in ([], given):
                words = marks + ["--given", brute_force.as_pairs(given)] * len(given_now)
                expected = brute_force.placements(11, piece, board, k, given_now, blocked)
                self.assertEqual(read_pairs(self.out(*game, *words)), expected, words)
                self.assertEqual(read_pairs(self.out(*game, *words, "--limit", 2)), expected[:2])

    def test_it_stops_where_a_row_or_column_has_no_square(self):
        """Row by row, each of these would take years."""
        side = range(1, 33)
        last_row, last_column = [(32, c) for c in side], [(r, 32) for r in side]
        for blocked, k in [
            (last_row, 32),
            (last_column, 32),
            (last_column + [(r, 31) for r in side], 31),
            ([(r, c) for r in (31, 32) for c in side[2:]], 32),
        ]:
            words = ["--piece", "queen", "-k", k, "--blocked", brute_force.as_pairs(blocked)]
            self.assertEqual(self.out("list", 32, *words), "")
        # The first row's first square leaves none in the last row.
        words = ["--piece", "queen", "--limit", 1, "--blocked", brute_force.as_pairs(last_row[1:])]
        columns = self.out("list", 32, *words).split()
        self.assertEqual((columns[0], columns[-1]), ("2", "1"))

    def test_no_superqueens_brings_a_hint(self):
        out, err = self.sqmpi("list", 8)
        self.assertEqual(out, "")
        self.assertIn("--piece queen", err)
        for words in ([8, "-q"], [8, "--limit", 0], [10], [3, "--piece", "queen"]):
            self.assertEqual(self.sqmpi("list", *words)[1], "")

    def test_a_closed_pipe_ends_it_quietly(self):
        for words in (["20"], ["20", "--format", "svg"], ["31", "--board", "torus"]):
            process = self.start("list", *words)
            process.stdout.close()
            self.assertEqual((process.wait(PATIENCE), process.stderr.read()), (0, b""))
            process.stderr.close()
        with open("/dev/full", "wb") as full:
            self.assertIn("No space", self.sqmpi("list", "20", stdout=full, code=74)[1])


class Solving(Case):
    def solve(self, n, piece, board):
        verdict, *lines = self.out(
            "solve", n, "--piece", piece, "--board", board, *UNHURRIED
        ).splitlines()
        squares = read_board(lines)
        self.assertEqual((verdict, len(lines)), (f"most {len(squares)}", n))
        self.assertTrue(brute_force.is_valid(n, piece, board, squares))
        return len(squares)

    def test_the_most_that_fit(self):
        for (piece, board), n in itertools.product(GAMES, range(1, 33)):
            with self.subTest(piece=piece, board=board, n=n):
                most = self.solve(n, piece, board)
                if (piece, board) == ("queen", "torus"):
                    self.assertEqual(most, published("A085801")[n])
                if n <= 8:
                    self.assertEqual(brute_force.placements(n, piece, board, most + 1), [])
                elif board == "plain":
                    self.assertEqual(most, 8 if (n, piece) == (9, "superqueen") else n)

    def test_what_is_not_proved_is_not_called_the_most(self):
        game = ["--board", "torus", "--piece", "queen+rider:1,3", "--max-time", "0s"]
        out, err = self.sqmpi("solve", 30, *game, code=75)
        verdict, *lines = out.splitlines()
        self.assertEqual(verdict, f"at-least {len(read_board(lines))}")
        self.assertIn("no more than 28", err)
        self.assertIs(self.json("solve", 30, *game, code=75)["proved"], False)
        self.assertEqual(self.out("solve", 30, *game, "--format", "bfile", code=75), "")

    def test_ranges_and_formats(self):
        out = self.out("solve", "8..10", "--format", "bfile")
        self.assertEqual(out, "8 6\n9 8\n10 10\n")
        boards = self.out("solve", "1..10")
        self.assertIn("\n9 most 8\n", boards)
        self.assertEqual(self.out("check", stdin=boards).count("valid"), 10)
        [squares] = read_pairs(self.out("solve", 10, "--format", "pairs"))
        self.assertEqual(read_board(self.out("solve", 10).splitlines()[1:]), list(squares))
        columns = self.out("solve", 10, "--format", "columns").split()
        self.assertEqual(tuple(enumerate(map(int, columns), 1)), squares)
        out, err = self.sqmpi("solve", 9, "--format", "columns")
        self.assertEqual(len(read_pairs(out)[0]), 8)
        self.assertIn("pairs", err)
        sheet = ElementTree.fromstring(self.out("solve", "8..10", "--format", "svg"))
        self.assertEqual([len(g.findall("{*}use")) - 1 for g in sheet.findall("{*}g")], [6, 8, 10])

    def test_large_boards(self):
        for piece, sizes in itertools.product(("superqueen", "queen"), ("33..70", "999..1000")):
            lines = self.out("solve", sizes, "--piece", piece, "--json", *UNHURRIED).splitlines()
            found = list(map(json.loads, lines))
            self.assertEqual(f"{found[0]['n']}..{found[-1]['n']}", sizes)
            for each in found:
                n, squares = each["n"], set(map(tuple, each["squares"]))
                for down, across in [(1, 0), (0, 1), (1, 1), (1, -1)]:
                    self.assertEqual(len({down * r + across * c for r, c in squares}), n)
                self.assertEqual(sorted(each["columns"]), list(range(1, n + 1)))
                leaps = itertools.product(squares, brute_force.leaps(n, piece))
                self.assertFalse(squares & {(r + a, c + b) for (r, c), (a, b) in leaps})

    def test_a_seed_picks_the_formation(self):
        for game in (["12"], ["29", "--board", "torus"], ["200"], ["14", "--given", "a1"]):
            words = ["solve", *game, *UNHURRIED, "--format", "columns", "--seed"]
            found = [self.out(*words, seed) for seed in (0, 1, 2, 3, 4, 0)]
            self.assertEqual(found[0], found[-1])
            self.assertGreater(len(set(found)), 3)
            self.out("check", *game[1:] * ("torus" in game), stdin="".join(found))

    def test_an_empty_board_keeps_the_released_formations(self):
        # The CRC-32 of what version 1.0.0 printed with no seed, and with seeds 0 and 1. The
        # nightriders are there because backtracking finds some of them, and not the local search.
        released = {
            "1..40 --piece queen": [0x7CDC0EBF, 0x813B481C, 0x9BE0802B],
            "1..40": [0x08481D16, 0xC3ADC0DD, 0xFBF4FCE1],
            "1000": [0x7A452342, 0x1B27C393, 0x70DE3C36],
            "1..13 --board torus": [0x81BAAB09, 0x00C182CD, 0x0882F2FE],
            "1..16 --board torus --piece queen": [0x9F75751B, 0xA5E3202D, 0xCD3C5809],
            "21..22 --piece queen+nightrider": [0x55A6F146, 0xA29299EC, 0x1DA4121D],
        }
        for game, sums in released.items():
            words = ["solve", *game.split(), *UNHURRIED, "--format", "pairs"]
            found = [self.out(*words, *seed) for seed in ([], ["--seed", 0], ["--seed", 1])]
            self.assertEqual([zlib.crc32(text.encode()) for text in found], sums, game)

    def test_zones_of_power(self):
        self.assertEqual(
            self.out("attacks", "-n", 7, "4,4").splitlines()[:2], ["- O O - O O -", "O - - - - - O"]
        )
        self.assertEqual(self.out("attacks", 7, "(4,", "4)"), self.out("attacks", "-n", 7, "4,4"))
        self.assertEqual(self.out("attacks", 7, "e2"), self.out("attacks", 7, 2, 5))
        dots = ElementTree.fromstring(self.out("attacks", 7, "4,4", "--format", "svg"))
        self.assertEqual(len(dots.find("{*}g").findall("{*}circle")), 32)
        cases = list(itertools.product(GAMES, (1, 2, 3, 4, 7, 32)))
        cases += [
            (game, self.random.randint(5, 40))
            for game in itertools.product(brute_force.PIECES, ("plain", "torus"))
        ]
        for (piece, board), n in cases:
            square = (self.random.randint(1, n), self.random.randint(1, n))
            zone = brute_force.attacked(n, piece, board, square)
            expected = "".join(
                ("q" if (r, c) == square else "-" if (r, c) in zone else "O") + " \n"[c == n]
                for r, c in itertools.product(range(1, n + 1), repeat=2)
            )
            game = ["-n", n, "--piece", piece, "--board", board]
            self.assertEqual(self.out("attacks", *game, f"{square[0]},{square[1]}"), expected)
