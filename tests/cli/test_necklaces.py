"""The necklaces method, as people run it."""

from harness import (
    QUEENS,
    SANITIZED,
    Case,
    available_isas,
    cpu_seconds,
    is_alive,
    published,
    wait_until,
)

METHOD = ("--method", "necklaces")
LARGEST = 14 if SANITIZED else 16


class Necklaces(Case):
    def test_both_plans_find_the_published_counts_on_every_kernel(self):
        for isa in available_isas():
            for plan in ([], ["--double-check"]):
                for n in range(LARGEST - 2 if SANITIZED else 4, LARGEST + 1, 2):
                    err = self.assert_counts(n, *METHOD, "--isa", isa, *plan, piece="queen")
                    self.assertIn("by necklaces", err)

    def test_it_is_the_default_for_queens_on_large_even_boards(self):
        self.assertIn("by necklaces", self.assert_counts(LARGEST + 2, piece="queen"))
        self.assertIn("by colours", self.assert_counts(15, piece="queen"))

    def test_it_says_what_it_cannot_count(self):
        self.assert_refused("even", "-n", 17, "--piece", "queen", *METHOD)
        self.assert_refused("only queens", "-n", 16, *METHOD)
        self.assert_refused("plain board", "-n", 16, "--piece", "queen", "-k", 9, *METHOD)
        self.assert_refused("only counts", "conflicts", "-n", 16, *METHOD)

    def test_shards_verify_and_merge(self):
        for shard in (1, 2):
            job = ["-n", 14, "--piece", "queen", *METHOD, "--checkpoint", f"part{shard}"]
            self.sqmpi(*job, "--shard", f"{shard - 1}/2")
        self.assertEqual(self.out("merge", "-o", "all", "part1", "part2"), "365596\n")
        self.sqmpi("verify", "--all", "all")

    def test_the_estimate_is_honest(self):
        estimate = self.sample(2000, "-n", 20, "--piece", "queen", *METHOD)
        miss = abs(float(estimate["projected_count"]) - published(QUEENS)[20])
        self.assertLess(miss, 3 * float(estimate["projected_count_error"]))

    def test_a_record_run_stops_in_the_middle_of_a_case(self):
        job = ["-n", 32, "--piece", "queen", *METHOD, "--threads", 1, "--checkpoint", "run"]
        process = self.start(*job)
        wait_until((self.folder / "run").exists, "the checkpoint")
        # The checks before the work gauge the machine: a case takes some 100 times as long.
        checks = max(cpu_seconds(process.pid), 0.01)
        wait_until(lambda: cpu_seconds(process.pid) > 4 * checks, "a case to be under way")
        process.terminate()
        at_the_signal = cpu_seconds(process.pid)
        wait_until(lambda: not is_alive(process.pid), "the stop")
        self.assertLess(cpu_seconds(process.pid) - at_the_signal, 20 * checks)
        self.finish(process, 75)
