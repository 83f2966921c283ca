"""sqmpi oeis. The expected terms and their indices come from the fixtures, never from its table."""

import collections
import json
import re
import shlex

from harness import ROOT, SANITIZED, TESTS, Case, published, together

Term = collections.namedtuple("Term", "index n value")


def read_fixtures():
    sequences = collections.defaultdict(list)
    for name in ("published", "leapers", "riders"):
        for line in (TESTS / "fixtures" / f"{name}.tsv").read_text().splitlines():
            sequence, *fields = line.split("\t")
            if line.startswith("A") and name == "published":
                sequences[sequence].append(Term(*(int(fields[i]) for i in (0, 1, 3))))
            elif line.startswith("A"):
                terms = enumerate(map(int, fields[1].split()), 1)
                sequences[sequence] = [Term(n, n, value) for n, value in terms]
    return dict(sequences)


SEQUENCES = read_fixtures()


def b_file(sequence, first, last):
    return "".join(f"{t.index} {t.value}\n" for t in SEQUENCES[sequence] if first <= t.n <= last)


def last_board_to_try(name):
    """Far enough to tell it from every other sequence, and past its first term over 1."""
    least = 12 if name.startswith(("A1898", "A102388")) else 8
    return max(least, next(term.n for term in SEQUENCES[name] if term.value > 1) + 1)


class Terms(Case):
    def test_the_first_terms_of_every_sequence(self):
        starts = set()
        for name in SEQUENCES:
            last = last_board_to_try(name)
            first = last - 1 if SANITIZED else 0
            with self.subTest(name):
                out = self.out("oeis", name, "-n", f"{first}..{last}", "--threads", 1)
                self.assertEqual(out, b_file(name, first, last))
            starts.add(b_file(name, 0, last))
        self.assertEqual(len(starts), len(SEQUENCES))

    def test_the_table_has_the_terms_of_the_fixtures_and_no_others(self):
        source = re.sub(r'"\s+"', "", (ROOT / "src/problem/sequence_table.c").read_text())
        table = re.findall(r'\{"(A\d+)", \.offset = (\d+),.*?\.terms = "([\d ]+)"', source, re.S)
        self.assertEqual(
            {name: list(enumerate(map(int, text.split()), int(at))) for name, at, text in table},
            {name: [(t.index, t.value) for t in terms] for name, terms in SEQUENCES.items()},
        )

    def test_any_spelling_and_a_single_board(self):
        for name in ("A007705", "a007705", "A7705", "a0000007705"):
            self.assertEqual(self.out("oeis", name, "-n", 13), "6 4524\n")
        self.assertEqual(self.out("oeis", "A348129", 4), b_file("A348129", 4, 4))
        self.assertEqual(self.out("oeis", "A000170", "-n", 0), "0 1\n")

    def test_a_term_beyond_the_entry(self):
        out, err = self.sqmpi("oeis", "A352661", "-n", 22)
        self.assertEqual(out, "22 0\n")  # a quarter turn needs the pieces in fours
        self.assertIn("beyond OEIS A352661, whose last term on record is n = 21", err)
        out, err = self.sqmpi("oeis", "A047659", "-n", 32)
        self.assertEqual(out, f"32 {32 * 30**2 * (2 * 32**3 - 12 * 32**2 + 23 * 32 - 10) // 12}\n")
        self.assertIn("A047659 has this term, but", err)

    def test_a_wrong_count_gives_a_wrong_term_which_is_not_printed(self):
        for name, n in [("A007705", 13), ("A051224", 14), ("A252593", 9), ("A059963", 13)]:
            with self.subTest(name):
                self.assertEqual(self.out("oeis", name, "-n", n, rigged="lie", code=1), "")
        found = self.json("oeis", "A000170", "-n", 12, rigged="lie", code=1)
        self.assertEqual(found["published"], "differs")
        self.assertGreater(int(found["terms"][0]), 14200)

    def test_json(self):
        lines = self.out("oeis", "A181500", "-n", "0..7", "--json").splitlines()
        for n, found in enumerate(map(json.loads, lines)):
            row = [term for term in SEQUENCES["A181500"] if term.n == n]
            self.assertEqual((found["n"], found["index"]), (n, row[0].index))
            self.assertEqual(found["terms"], [str(term.value) for term in row])
            self.assertEqual((found["sequence"], found["published"]), ("A181500", "agrees"))
        self.assertEqual(len(lines), 8)
        counts = self.json("oeis", "A002562", "-n", 8)["counts"]
        self.assertEqual([count["count"] for count in counts], ["92", "4"])


class Running(Case):
    def test_it_resumes_the_checkpoint_of_the_plain_command(self):
        command = ["oeis", "A051223", "-n", "14..15"]
        out, err = self.stop_after(5, *command)
        self.assertEqual((out, list(self.files())), ("", ["sqmpi-superqueen-14.ckpt.gz"]))
        self.assertRegex(err, r"to resume, run: \S+ oeis A051223 -n 14..15")
        out, err = self.sqmpi(*command, "-o", "b")
        self.assertIn("resuming sqmpi-superqueen-14.ckpt.gz: 5 of", err)
        self.assertEqual((out, self.files()["b"].decode()), (b_file("A051223", 14, 15),) * 2)
        self.assertEqual(self.out("14", rigged="stall"), "5180\n")

    def test_under_a_launcher(self):
        out = self.out("oeis", "A053994", "-n", "11..13", ranks=2, **together())
        self.assertEqual(out, b_file("A053994", 11, 13))

    def test_both_plans(self):
        command = ["oeis", "A352662", "-n", 14, "--save-every", "0s"]
        self.assertIsNone(self.json(*command)["plans_agree"])
        second = self.json(*command, "--double-check")
        self.assertEqual(second["checkpoint"], "sqmpi-superqueen-14-symmetric-double-check.ckpt.gz")
        self.assertEqual((second["plans_agree"], second["terms"]), (True, ["11"]))

    def test_a_new_term_whose_plans_differ_is_not_printed(self):
        command = ["oeis", "A352662", "-n", 22, "--save-every", "0s"]
        self.sqmpi(*command, rigged="lie")
        self.assertEqual(self.out(*command, "--double-check", code=1), "")
        found = self.json(*command, "--double-check", code=1)
        self.assertEqual((found["plans_agree"], "terms" in found), (False, False))

    def test_shards_and_a_named_checkpoint(self):
        command = ["oeis", "A007705", "-n", 13]
        for index in range(2):
            self.assertEqual(self.out(*command, "--shard", f"{index}/2"), "")
        self.sqmpi("merge", "-o", "c", *self.files())
        self.assertEqual(self.out(*command, "--checkpoint", "c", rigged="stall"), "6 4524\n")

    def test_a_dry_run_is_that_of_the_plain_command(self):
        for name, *plain in [
            ("A252593", "--piece", "queen", "-k", 8),
            ("A287227", "--piece", "queen", "-k", "all"),
            ("A051224", "classes"),
            ("A352661", "classes", "--by", "orbits-of-2"),
            ("A181501", "conflicts"),
        ]:
            asked = ["-n", 17, "--dry-run", "--double-check"]
            self.assertEqual(self.json("oeis", name, *asked), self.json(*plain, *asked))
        self.assertEqual(self.files(), {})

    def test_refusals(self):
        for cause, *words in [
            ("not among the sequences", "A000045"),
            ("not an A-number", "queens"),
            ("not an A-number", "A"),
            ("sequence is missing", "-n", 8),
            ("N is missing", "A051223", "--dry-run"),
            ("already given", "A051223", 8, "-n", 8),
            ("already given", "A051223", 8, 9),
            ("0 to 32", "A051223", "-n", "1..33"),
            ("0 to 37", "A007705", "-n", 39),
            ("not the index", "A007705", "-n", 6),
            ("no term for those boards", "A108792", "-n", "1..4"),
            ("does not apply", "A051223", "-n", 8, "--piece", "queen"),
            ("does not apply", "A000170", "-n", 8, "-k", 3),
            ("range", "A051223", "-n", "8..9", "--checkpoint", "c"),
            ("is several", "A059963", "-n", 8, "--checkpoint", "c"),
            ("solved, not counted", "A085801", "-n", 8, "--double-check"),
            ("plain board", "A051906", "-n", "1..13", "--method", "halves"),
        ]:
            with self.subTest(words):
                self.assert_refused(cause, "oeis", *words)
        self.assert_refused("try `sqmpi oeis A051223`", "a51223")


class Entries(Case):
    def test_the_list(self):
        lines = {line.split()[0]: line for line in self.out("oeis").splitlines()}
        self.assertEqual(set(lines), set(SEQUENCES))
        further = {"A000170": 29, "A032522": 40, "A033148": 67, "A059963": 22}
        for name, terms in SEQUENCES.items():
            self.assertEqual(int(lines[name].split()[-1]), further.get(name, terms[-1].n))
        self.assertEqual(len({line[7:58] for line in lines.values()}), len(lines))

    def test_the_manual_names_each_one(self):
        page = (ROOT / "docs" / "oeis.md").read_text()
        named = set(map(int, re.findall(r"A(\d{6})", page)))
        for first, last in re.findall(r"A(\d{6}) to A(\d{6})", page):
            named.update(range(int(first), int(last) + 1))
        self.assertEqual({f"A{number:06}" for number in named}, set(SEQUENCES))

    def test_an_entry_and_the_command_for_its_next_term(self):
        for name, board in [("A051223", 27), ("A053994", 31), ("A348130", 22), ("A348129", 11)]:
            first, last = SEQUENCES[name][0], SEQUENCES[name][-1]
            text = self.out("oeis", name)
            self.assertIn(f"a({first.index}) to a({last.index}), of the boards {first.n} to", text)
            self.assertIn(f"a({last.index}) = {last.value} ", text)
            command = shlex.split(text.split("\nnext")[1])
            self.assertEqual(self.json(*command[1:], "--dry-run")["n"], board)
            self.assertEqual(self.json("oeis", name)["next_n"], board)
        self.assertIn("beyond sqmpi's limit of 37", self.out("oeis", "A260318"))
        self.assertIn("no term is new", self.out("oeis", "A061994"))


class OtherCommands(Case):
    def test_a_count_is_held_against_every_sequence_that_has_it(self):
        err = self.sqmpi(9, "-k", 8, "--piece", "queen")[1]
        self.assertIn("agrees with the published count (OEIS A252593), and with A348129\n", err)
        for words, name in [((10, "-k", 9), "A348129"), ((9, "--given", "(1,2)"), "A059963")]:
            err = self.sqmpi(*words, "--piece", "queen", rigged="lie", code=1)[1]
            self.assertRegex(err, rf"contradicts the published \d+ \(OEIS {name}\)")

    def test_the_sum_over_every_k_is_held_against_its_sequence(self):
        command = [11, "-k", "all", "--piece", "queen", "--checkpoint", "c"]
        found = self.json(*command)
        self.assertEqual(
            (found["sequence"], int(found["count"])), ("A287227", published("A287227")[11])
        )
        # No sequence has 9 queens on this board, and this much passes the checks of symmetry.
        text = self.text_of("c")
        unit = re.search(r"^unit \d+ (\S+) ", text, re.M)
        tally = [int(entry) + 96 * (k == 9) for k, entry in enumerate(unit[1].split(","))]
        self.rewrite("c", text[: unit.start(1)] + ",".join(map(str, tally)) + text[unit.end(1) :])
        out, err = self.sqmpi(*command, code=1)
        self.assertEqual((out, "(OEIS A287227)" in err), ("", True))

    def test_a_row_of_conflicts_is_held_against_its_triangle(self):
        self.sqmpi("conflicts", 12, "--checkpoint", "c")
        text = self.text_of("c")
        unit = re.search(r"^unit \d+ (\S+) ", text, re.M)
        changes = {39 + 9: 96, 39 + 2: -96}  # which keeps the sum of the last row
        tally = [int(entry) + changes.get(i, 0) for i, entry in enumerate(unit[1].split(","))]
        self.rewrite("c", text[: unit.start(1)] + ",".join(map(str, tally)) + text[unit.end(1) :])
        self.assertIn("(OEIS A181502)", self.sqmpi("status", "c", code=1)[1])
        self.assertEqual(self.json("status", "c", code=1)["published"], "differs")

    def test_status_gives_each_entry_its_own_index(self):
        for name, (words, lines) in enumerate(
            [
                ((13, "--board", "torus"), "b-file      13 4524\nb-file for  A007705: 6 4524\n"),
                ((10, "-k", 9), "b-file      64 56832\n"),
                ((8, "--given", "(1,3)"), "b-file      31 16\n"),
                ((6, "-k", 3), "A348130: 3 1024\nb-file for  A348129: 24 1024\n"),
                ((1, "-k", "all"), "A348129: 1 1\nb-file for  A348129: 2 1\n"),
            ]
        ):
            self.sqmpi(*words, "--piece", "queen", "--checkpoint", name)
            self.assertRegex(self.out("status", name), re.escape(lines) + r"\Z")
        self.assertIn("b-file      1 2\n", self.out("status", name))
