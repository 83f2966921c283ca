"""A queen that also leaps, as halves counts it."""

import itertools

import brute_force
from harness import SANITIZED, TESTS, Case, available_isas

LEAPERS = [piece for piece in brute_force.PIECES if "leaper" in piece]
PLANS = ([], ["--double-check"])
MIB = 1 << 20


def published_leapers():
    """Each leaper's counts, by n."""
    lines = (TESTS / "fixtures" / "leapers.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {piece: dict(enumerate(map(int, terms.split()), 1)) for _, piece, terms in rows}


def lines(terms, first, last):
    return "".join(f"{n} {terms[n]}\n" for n in range(first, last + 1))


class Leapers(Case):
    def test_published_terms_by_both_plans(self):
        last = 14 if SANITIZED else 17
        self.assertEqual(len(published_leapers()), 9)
        for piece, terms in published_leapers().items():
            with self.subTest(piece):
                self.assertEqual(self.out(f"1..{last}", "--piece", piece), lines(terms, 1, last))
                out = self.out(f"12..{last}", "--piece", piece, "--double-check")
                self.assertEqual(out, lines(terms, 12, last))

    def test_published_terms_on_every_kernel(self):
        pieces = self.random.sample(sorted(published_leapers().items()), 1 if SANITIZED else 3)
        for (piece, terms), isa in itertools.product(pieces, available_isas()):
            with self.subTest(piece=piece, isa=isa):
                out = self.out("14..15", "--piece", piece, "--isa", isa)
                self.assertEqual(out, lines(terms, 14, 15))

    def test_small_boards_against_brute_force(self):
        for piece in LEAPERS[:: 4 if SANITIZED else 1]:
            terms = {n: len(brute_force.placements(n, piece, "plain", n)) for n in range(4, 10)}
            for plan in PLANS:
                with self.subTest(piece=piece, plan=plan):
                    out = self.out("4..9", "--piece", piece, "--method", "halves", *plan)
                    self.assertEqual(out, lines(terms, 4, 9))

    def test_the_longest_leaps_against_another_method(self):
        sizes = "12..13" if SANITIZED else "10..15"
        for near in (3,) if SANITIZED else range(1, 6):
            words = [sizes, "--piece", f"queen+leaper:{near},6", "--method"]
            with self.subTest(near):
                self.assertEqual(self.out(*words, "halves"), self.out(*words, "cover"))

    def test_the_plain_counter_confirms_a_count(self):
        for n, plan in zip((13, 14), PLANS, strict=True):
            piece = self.random.choice(LEAPERS)
            result = self.json(n, "--piece", piece, "--checkpoint", n, *plan)
            self.assertEqual(result["method"], "halves")
            checked = self.json("verify", "--all", n)
            self.assertEqual(checked["units_checked"], result["units_total"])

    def test_a_worker_stays_within_its_memory(self):
        limits = [(27, "superqueen", 512), (24, "queen+zebra", 256), (24, "queen+leaper:5,6", 256)]
        for n, piece, mebibytes in limits:
            result = self.json("estimate", n, "--piece", piece, "--max-time", "0s", "--threads", 1)
            self.assertEqual(result["method"], "halves")
            self.assertLess(result["worker_memory_bytes"], mebibytes * MIB)
