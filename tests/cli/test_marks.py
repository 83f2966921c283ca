"""Given and blocked squares, with every piece."""

import brute_force
from brute_force import as_pairs
from cli.test_formations import read_pairs
from harness import SANITIZED, Case


class Marks(Case):
    def random_game(self, piece, n):
        board = self.random.choice(["plain", "torus"])
        given, blocked = brute_force.random_marks(
            self.random, n, piece, board, self.random.randint(0, 2), self.random.randint(0, 2 * n)
        )
        words = ["-n", n, "--piece", piece, "--board", board]
        words += ["--given", as_pairs(given), "--blocked", as_pairs(blocked)]
        return board, given, blocked, words

    def test_lists_and_counts_match_a_brute_force(self):
        for piece in brute_force.PIECES[:: 4 if SANITIZED else 1] + ["queen"] * 8:
            n = self.random.randint(4, 8)
            board, given, blocked, words = self.random_game(piece, n)
            for k in (n, self.random.randint(2, 4)):
                with self.subTest(words=words, k=k):
                    expected = brute_force.placements(n, piece, board, k, given, blocked)
                    self.assertEqual(read_pairs(self.out("list", *words, "-k", k)), expected)
                    self.assertEqual(self.out(*words, "-k", k), f"{len(expected)}\n")

    def test_solve_finds_the_most_and_proves_it(self):
        for piece in brute_force.PIECES[:: 4 if SANITIZED else 1] * 2 + ["queen"] * 12:
            n = self.random.randint(2, 8)
            board, given, blocked, words = self.random_game(piece, n)
            # Without the local search, the exhaustive one has to find the formation too.
            for rigged in (None, "stall"):
                with self.subTest(words=words, rigged=rigged):
                    found = self.json("solve", *words, rigged=rigged)
                    squares = set(map(tuple, found["squares"]))
                    self.assertTrue(brute_force.is_valid(n, piece, board, squares))
                    self.assertTrue(squares >= set(given) and squares.isdisjoint(blocked))
                    more = brute_force.placements(n, piece, board, len(squares) + 1, given, blocked)
                    self.assertEqual((more, found["proved"]), ([], True))

    def test_solve_says_what_cannot_be_completed(self):
        out, err = self.sqmpi("solve", 8, "--piece", "queen", "--given", "a1 c2")
        self.assertEqual(out.splitlines()[0], "most 7")
        self.assertIn("cannot be completed", err)
        # Seventeen rows share sixteen columns, which no search would live to see.
        corner = as_pairs((row, column) for row in range(1, 18) for column in range(1, 17))
        (self.folder / "corner").write_text(corner.replace(" ", "\n"))
        found = self.json("solve", 32, "--blocked", "@corner", "--max-time", "0s", code=None)
        self.assertLess(found["most_possible"], 32)
        self.assertEqual(self.out("solve", 1, "--blocked", "a1"), "most 0\n.\n")

    def test_every_way_to_name_squares(self):
        (self.folder / "board").write_text("Mine\n..Q...\n......\n......\n....Q.\n......\n......\n")
        (self.folder / "zero").write_text("[(0, 2), (3, 4)]")
        (self.folder / "table").write_text("col;row\r\n3;1\r\n\r\n5;4\r\n")
        for squares in [
            "@table",
            "(1,3) (4,5)",
            "[[4, 5], [1, 3]]",
            "1,3 4,5",
            "c1, E4",
            "@board",
            "@zero",
        ]:
            with self.subTest(squares):
                listed = self.out("list", 6, "--piece", "queen", "--given", squares)
                self.assertEqual(listed, "3 6 2 5 1 4\n")
        self.assertEqual(self.out("list", 4, "--piece", "queen", "--given", "1,3"), "3 1 4 2\n")

    def with_file(self, text, *words, **options):
        (self.folder / "F").write_text(text)
        return self.sqmpi(*words, "--piece", "queen", **options)

    def test_a_file_is_read_whole(self):
        for text, count, *words in [
            ("c1 # broken\nj9\nf5\n", 576, 10, "--blocked", "@F"),
            ("6\n.*....\n" + "......\n" * 5, 3, "--blocked", "@F"),
            ("letting n = 6\nletting init = [[0, 1]]", 1, "--given", "@F"),
            ("[[4, 1]]", 1, 6, "--given", "@F"),
            ("[[4, 1]]", 0, 6, "--given", "@F", "--numbered-from", 0),
            ("", 0, 6, "--given", "(4,1)", "--numbered-from", 0),
            ("3 0 0 0 0 0", 1, 6, "--given", "@F", "--numbered-from", 1),
        ]:
            with self.subTest(text):
                self.assertEqual(self.with_file(text, *words)[0], f"{count}\n")

    def test_what_is_half_understood_is_refused(self):
        for text, cause, option in [
            ("1,3,broken\n5,6", "line 1: cannot read", "--blocked"),
            ("a1:a6", "range", "--blocked"),
            ("a1-a6", "range", "--blocked"),
            ("given: b1\nblocked: d2", "line 2: 'blocked:'", "--given"),
            ("a1\nexcept: b2", "line 2: a new label", "--blocked"),
            ("row,col,ok\n1,2,TRUE", "line 2: the table has a further column", "--blocked"),
            ("ok,row,col\nno,1,2", "line 2: a cell beside", "--blocked"),
            ("letting n = 6\nletting init = [[0, 1]]", "size is 6, and N is 8", "--given"),
            ("3 0 0 0", "--numbered-from", "--given"),
        ]:
            with self.subTest(text):
                self.assertIn(cause, self.with_file(text, 8, option, "@F", code=2)[1])

    def assert_each_refused(self, cases, option="--blocked"):
        for text, cause in cases:
            with self.subTest(text):
                self.assertIn(cause, self.with_file(text, 8, option, "@F", code=2)[1])

    def test_columns_first_are_not_transposed(self):
        heads = ["col,row", "col row", "Column, Row:", "x,y", "Squares (x, y)", "column then row"]
        for head in heads:
            for rows in ["1 3\n4 5", "1\t3\n4\t5", "1,3\n4,5", "(1,3)\n(4,5)", "1,3 4,5"]:
                with self.subTest(head=head, rows=rows):
                    out, err = self.with_file(f"{head}\n{rows}", 8, "--blocked", "@F", code=None)
                    self.assertRegex(err, r"squares: \(3,1\) \(5,4\)" if out else r"line \d: ")
        self.assert_each_refused([("(col,row): (1,3)", "columns first")])

    def test_no_square_is_dropped_as_a_title(self):
        squares = ["Sc1", "Sa1 Sb2 Sc3", "qb4", "Ac1", "Qxc1", "\u04411", "\u0424c1", "Sc1 broken"]
        self.assert_each_refused((f"{square}\nd4", "line 1: cannot read") for square in squares)
        self.assert_each_refused(
            (f"row,col\n1,3\n{row}".replace(",", joint), "do not match the header")
            for row in ["2,all", "all,2", "\n2,all", "2,all,broken"]
            for joint in ",;\t|"
        )
        self.assert_each_refused([("row col\n1 3\n2 all", "line 3"), ("c1\nalso 1-3", "line 2")])

    def test_words_that_change_the_meaning_are_refused(self):
        self.assert_each_refused(
            [
                ("blocked rows: 1 2 3", "the label may mean"),
                ("blocked columns: 1 2 3", "the label may mean"),
                ("3: 1,2\n4: 5,6", "the label may mean"),
                ("Given queens\nc1", "another kind"),
                ('{"square":"c1","status":"given"}', "another kind"),
                ("id,q1,q2,q3\ngiven,1,3,5", "another kind"),
                ("blocked (n=6): c1", "size is 6, and N is 8"),
                ("int: n = 6;\nc1", "size is 6, and N is 8"),
                ("n = 6, k = 3\nc1", "size is 6, and N is 8"),
                ("c1\nk = 3, size: 6", "size is 6, and N is 8"),
            ]
        )
        titles = ["Blocked squares", "[blocked]", "These 2 are blocked"]
        self.assert_each_refused([(f"{title}\nc1", "another kind") for title in titles], "--given")

    def test_pairs_are_not_taken_for_columns(self):
        texts = ["1,3, 4,5", "1 3   4 5", "1 3\t4 5", "[1,3, 4,5, 2,7, 8,8]", "1 3", "1\t3"]
        self.assert_each_refused((text, "(row,column)") for text in texts)

    def test_only_what_is_not_known_is_warned_of(self):
        for text, named in [
            ("not blocked: c1", "not blocked:"),
            ("!blocked: c1", "!blocked:"),
            ("except 1: c1", "except 1:"),
            ("from,to\na1,a6", "from,to"),
            ("Blocked rows\n1 2 3", "Blocked rows"),
            ("free,row,col\n0,1,3\n1,2,4", "free,row,col"),
            ('{"square":"c1","status":"free"}', "free"),
            ("Blocked squares:\nc1", None),
            ("letting n = 8\nletting blocks = [[1,3]]", None),
            ("Square 1: c1\nSquare 2: d4", None),
            ("blocked (n=8): c1", None),
            ("id,row,col\n1,1,3\n2,2,4", None),
            ('{"n": 8, "cols": [1,5,8,6,3,7,2,4]}', None),
            ("a1,a2,a3,d4\nb4,c5,d6,e6", None),
            ("d4,a1,a2,a3\nb4,c5,d6,e6", None),
        ]:
            with self.subTest(text):
                _, err = self.with_file(text, 8, "-q", "--blocked", "@F")
                self.assertRegex(err, f"warning: .*{named}" if named else r"\A\Z")
        self.assertEqual(self.out(8, "--piece", "queen", "--blocked", "@F"), "27\n")

    def test_it_says_what_it_read(self):
        text, words = "Run 5\n(0,1) (1,3)", ["list", 6, "--given", "@F"]
        warning = "sqmpi: warning: F, line 1: 'Run 5' is passed over as a title\n"
        echo = "--given: 2 squares: (0,1) (1,3); (row,column), numbered from 0"
        self.assertIn(f"{warning}sqmpi: {echo}", self.with_file(text, *words)[1])
        self.assertEqual(self.with_file(text, *words, "-q"), ("2 4 6 1 3 5\n", warning))

    def test_any_number_may_be_blocked(self):
        free = [*range(2, 31, 2), *range(1, 30, 2)]
        pairs = [[r, c] for r in range(1, 31) for c in range(1, 31) if c != free[r - 1]]
        # The squares that matter come after 64 KiB of repeats.
        listed = "".join(f"{each},\n" for each in pairs[:1] * 9000 + pairs)
        text = f"letting n = 30\nletting blocks = [{listed}]"
        out, err = self.with_file(text, "list", "--blocked", "@F")
        self.assertEqual(list(map(int, out.split())), free)
        self.assertIn("870 squares of the 30x30 board", err)

    def test_a_range_keeps_the_squares(self):
        counts = [len(brute_force.placements(n, "queen", "plain", n, [(1, 2)])) for n in (6, 7)]
        out = self.out("6..7", "--piece", "queen", "--given", "b1")
        self.assertEqual(out, f"6 {counts[0]}\n7 {counts[1]}\n")

    def test_what_is_refused(self):
        (self.folder / "two").write_text("2 4 1 3\n3 1 4 2\n")
        for cause, *words in [
            ("off the board", "8", "--given", "(9,1)"),
            ("off the board", "8", "--blocked", "(0,1)"),
            ("off the board", "7..9", "--blocked", "h1"),
            ("(2,3) is both given and blocked", "8", "--given", "(2,3)", "--blocked", "c2"),
            ("(1,1) and (1,5) attack along a row", "8", "--given", "(1,1) (1,5)"),
            ("a1 and c2 attack by a knight's move", "list", "8", "--given", "a1 c2"),
            ("by a 1,3 ride", "8", "--piece", "queen+rider:3,1", "--given", "a1 g3"),
            ("on the 8x8 torus", "7..9", "--board", "torus", "--given", "(1,1) (4,6)"),
            ("only 1", "8", "-k", 1, "--given", "a1 d2"),
            ("cannot read '2 4 1 3'", "8", "--given", "2 4 1 3"),
            ("twice", "8", "--given", "a1", "--given", "d2"),
            ("second placement", "4", "--given", "@two"),
            ("No such file", "8", "--blocked", "@absent"),
            ("symmetries", "list", "8", "--given", "a1", "--fundamental"),
            ("does not apply", "classes", "8", "--given", "a1"),
        ]:
            with self.subTest(words):
                self.assert_refused(cause, *words)
