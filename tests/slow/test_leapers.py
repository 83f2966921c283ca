"""Leapers on boards that take seconds: published terms, and units of the first unknown ones."""

import itertools

from bench.timing import Timed
from cli.test_leapers import LEAPERS, MIB, PLANS, published_leapers
from harness import SQMPI, Case


class LeaperTerms(Case):
    def test_published_terms(self):
        for (piece, terms), plan, n in itertools.product(
            published_leapers().items(), PLANS, (18, 19)
        ):
            with self.subTest(piece=piece, plan=plan, n=n):
                self.assertEqual(int(self.out(n, "--piece", piece, *plan)), terms[n])

    def test_the_plain_counter_confirms_random_units_within_the_memory_estimated(self):
        for index, piece in enumerate(LEAPERS):
            words = [22 + index % 3, "--piece", piece, *self.random.choice(PLANS)]
            with self.subTest(words):
                one = ["--threads", 1, "-q"]
                unstarted = self.json(*words, *one, "--max-time", "0s", "--no-checkpoint", code=75)
                units, file = unstarted["units_total"], self.folder / str(index)
                shard = ["--shard", f"{self.random.randrange(units)}/{units}", "--checkpoint", file]
                counted = Timed(SQMPI, *words, *shard, *one).wait()
                verified = Timed(SQMPI, "verify", "--all", file, *one).wait()
                self.assertIn("1 of 1", verified.out)
                for usage, kind in ((counted, []), (verified, ["verify"])):
                    estimate = self.json("estimate", *kind, *words, *one, "--max-time", "0s")
                    # The estimate is a worker's, without the process around it.
                    self.assertLess(usage.mebibytes, estimate["worker_memory_bytes"] / MIB + 32)
