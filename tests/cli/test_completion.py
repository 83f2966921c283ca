"""solve around given and blocked squares: --complete, and boards up to 1000."""

import itertools
import json
from xml.etree import ElementTree

import brute_force
from brute_force import as_pairs
from harness import SANITIZED, Case

UNHURRIED = ["--max-time", "1h"]
# Too large to exhaust, and too tight for a local search.
HARD = [31, "--board", "torus", "--piece", "queen+rider:1,3", "--given", "a1 c2 h3"]


def staircase(n):
    """The textbook solution, with the even columns first. It needs n = 0 or 4 mod 6."""
    return list(enumerate([*range(2, n + 1, 2), *range(1, n, 2)], 1))


class Completion(Case):
    def marks(self, given, blocked):
        words = []
        for name, squares in (("given", given), ("blocked", blocked)):
            if squares:
                (self.folder / name).write_text(as_pairs(squares).replace(" ", "\n"))
                words += [f"--{name}", f"@{name}"]
        return words

    def assert_sound(self, found, given, blocked):
        """For the plain board, in time that suits a large one."""
        squares = set(map(tuple, found["squares"]))
        for down, across in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            self.assertEqual(len({down * r + across * c for r, c in squares}), found["k"])
        leaps = itertools.product(squares, brute_force.leaps(found["n"], found["piece"]))
        self.assertFalse(squares & {(r + a, c + b) for (r, c), (a, b) in leaps})
        self.assertTrue(squares >= set(given) and squares.isdisjoint(blocked))

    def test_verdicts_match_a_brute_force(self):
        games = [("queen", "plain")] * 40 + [("superqueen", "plain"), ("queen", "torus")] * 10
        games += itertools.product(brute_force.PIECES[1::3], ("plain", "torus"))
        verdicts = set()
        for piece, board in games[:: 4 if SANITIZED else 1]:
            n = self.random.choice([5, 7, 11] if board == "torus" else range(4, 12))
            most = self.random.randint(0, 3), self.random.randint(n, n * n // 3)
            given, blocked = brute_force.random_marks(self.random, n, piece, board, *most)
            words = ["solve", n, "--piece", piece, "--board", board, *UNHURRIED]
            words += self.marks(given, blocked)
            with self.subTest(words=words, given=given, blocked=blocked):
                every = brute_force.placements(n, piece, board, n, given, blocked)
                found = self.json(*words, "--complete", code=0 if every else 1)
                verdicts.add(bool(every))
                if every:
                    self.assertIn(tuple(map(tuple, found["squares"])), every)
                    self.assertEqual(self.out(*words, "--complete"), self.out(*words))
                else:
                    self.assertEqual((found["completion"], found["proved"]), ("none", True))
        self.assertEqual(verdicts, {True, False})

    def test_the_most_on_a_large_board_matches_a_brute_force(self):
        """All but a few rows are given, so that the brute force has little left to try."""
        outcomes = set()
        for n in (34, 40, 64, 66, 70) * 2:
            given = self.random.sample(staircase(n), n - 6)
            lost = [square for square in staircase(n) if square not in given]
            blocked = self.random.sample(lost, self.random.randint(0, 4))
            words = ["solve", n, "--piece", "queen", *UNHURRIED, *self.marks(given, blocked)]
            out, err = self.sqmpi(*words, "--json")
            found = json.loads(out)
            self.assert_sound(found, given, blocked)
            shut = set().union(*(brute_force.attacked(n, "queen", "plain", s) for s in given))
            free = set(itertools.product(range(1, n + 1), repeat=2)) - {*shut, *given, *blocked}
            for more in itertools.combinations(free, found["k"] + 1 - len(given)):
                self.assertFalse(brute_force.is_valid(n, "queen", "plain", more))
            self.assertEqual(err.count("cannot be completed"), found["k"] < n)
            self.sqmpi(*words, "--complete", code=int(found["k"] < n))
            outcomes.add(found["k"] < n)
        self.assertIn(True, outcomes)

    def test_the_largest_board(self):
        for piece, pieces in [("superqueen", 10), ("queen", 500), ("superqueen", 900)]:
            game = ["solve", 1000, "--piece", piece, *UNHURRIED]
            known = list(map(tuple, self.json(*game, "--seed", 5)["squares"]))
            given = self.random.sample(known, pieces)
            blocked = {(r, self.random.randint(1, 1000)) for r in range(1, 1001)} - set(known)
            found = self.json(*game, "--complete", *self.marks(given, blocked))
            self.assertEqual((found["k"], found["proved"]), (1000, True))
            self.assert_sound(found, given, blocked)

    def test_formats_of_the_largest_board(self):
        given, blocked = staircase(1000)[100:], [(1, 998), (1, 999), (1, 1000), (900, 70)]
        words = ["solve", 1000, "--piece", "queen", *UNHURRIED, *self.marks(given, blocked)]
        columns = self.json(*words)["columns"]
        self.assertEqual(self.out(*words, "--format", "columns").split(), list(map(str, columns)))
        pairs = as_pairs(enumerate(columns, 1)).replace(" ", ", ")
        self.assertEqual(self.out(*words, "--format", "pairs"), pairs + "\n")
        self.assertEqual(self.out(*words, "--format", "bfile"), "1000 1000\n")
        verdict, *lines = self.out(*words).splitlines()
        self.assertEqual(verdict, "most 1000")
        self.assertEqual([line.index("*") // 2 + 1 for line in lines], columns)
        board = ElementTree.fromstring(self.out(*words, "--format", "svg")).find("{*}g")
        shaded = [
            [rect.get(key) for key in ("x", "y", "width")] for rect in board.findall("{*}rect")
        ]
        self.assertEqual(shaded, [["997", "0", "3"], ["69", "899", "1"]])
        coloured = [use for use in board.findall("{*}use") if use.get("fill")]
        self.assertEqual([(int(u.get("y")) + 1, int(u.get("x")) + 1) for u in coloured], given)

    def test_no_completion_of_a_large_empty_board(self):
        # Either a row has no square, or the only squares of two rows attack each other.
        side = range(1, 201)
        for blocked in (
            [(150, c) for c in side],
            [(r, c) for r in (150, 151) for c in side if c != r],
        ):
            words = ["solve", 200, *UNHURRIED, *self.marks([], blocked)]
            self.assertEqual(self.out(*words, "--complete", code=1), "none\n")
            found = self.json(*words)
            self.assertEqual((found["k"], found["proved"]), (199, True))
            self.assert_sound(found, [], blocked)

    def test_what_is_not_proved_is_not_called_none(self):
        out, err = self.sqmpi("solve", *HARD, "--complete", "--max-time", "0s", code=75)
        self.assertEqual(out, "unknown\n")
        self.assertIn("--max-time", err)
        found = self.json("solve", *HARD, "--complete", "--max-time", "0s", code=75)
        self.assertEqual((found["completion"], found["proved"]), ("unknown", False))
        found = self.json("solve", 1000, "--given", "a1", "--max-time", "0s", code=75)
        self.assertEqual((found["proved"], found["most_possible"]), (False, 1000))
        self.assert_sound(found, [(1, 1)], [])

    def test_no_completion_is_said_before_the_most_is_proved(self):
        process = self.start("solve", 30, *HARD[1:], *UNHURRIED)
        self.await_message(process, "cannot be completed")
        process.terminate()
        self.assertIn("at-least", self.finish(process, 75)[0])

    def test_ranges_and_formats_of_none(self):
        words = ["solve", "3..4", "--piece", "queen", "--given", "b1", "--complete", "--format"]
        self.assertEqual(self.out(*words, "columns", code=1), "3 none\n2 4 1 3\n")
        self.assertEqual(self.out(*words, "bfile", code=1), "# 3 none\n4 4\n")
        sheet = ElementTree.fromstring(self.out(*words, "svg", code=1))
        captions = [text.text for text in sheet.findall("{*}text")]
        self.assertEqual(captions, ["n = 3: none", "n = 4: most 4"])
        self.assertEqual(self.out("solve", 9, "--complete", code=1), "none\n")
        self.assertEqual(self.out("solve", 10, "--complete"), self.out("solve", 10))

    def test_size_limits(self):
        self.assert_refused("1000", "solve", 1001, "--given", "a1")
        self.assert_refused("32", "solve", 33, "--given", "a1", "--board", "torus")
        self.assert_refused("32", "solve", 33, "--given", "a1", "--piece", "queen+camel")
