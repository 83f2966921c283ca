"""Double checks, audits, and what symmetry and the published terms say of a result."""

import re
import socket

from harness import Case, published

SLOW = {"RIGGED_SECONDS": "0.01", "RIGGED_TOGETHER": "1"}


class DoubleCheck(Case):
    def test_every_kind_of_count_by_other_units(self):
        for problem in [
            ["15"],
            ["14", "--piece", "queen"],
            ["13", "--piece", "queen"],
            ["conflicts", "12"],
            ["classes", "12"],
            ["13", "--board", "torus"],
            ["8", "-k", 5],
            ["10", "--piece", "queen", "--blocked", "a1 c2"],
        ]:
            with self.subTest(problem):
                first, second = self.json(*problem), self.json(*problem, "--double-check")
                self.assertEqual((first["double_check"], second["double_check"]), (False, True))
                self.assertEqual(first["count"], second["count"])
                self.assertNotEqual(first["digest"], second["digest"])

    def test_it_shards_merges_and_keeps_apart_from_the_first_plan(self):
        for index in range(2):
            self.sqmpi("14", "--double-check", "--shard", f"{index}/2")
        names = [f"sqmpi-superqueen-14-double-check-shard-{i}-of-2.ckpt.gz" for i in range(2)]
        self.assertEqual(self.out("merge", "-o", "second", *names), "5180\n")
        self.sqmpi("14", "--checkpoint", "first")
        self.assert_refused("second plan", "merge", "-o", "first", "second")
        self.assert_refused("first plan", "14", "--double-check", "--checkpoint", "first")


class Audit(Case):
    def test_the_share_that_is_counted_twice(self):
        def confirmed(*arguments):
            return self.json(*arguments, "--no-checkpoint")["units_confirmed"]

        self.assertEqual(confirmed("18"), 0)
        self.assertEqual(confirmed("14", "--audit", "100%"), 64)
        self.assertAlmostEqual(confirmed("18", "--audit", "50%"), 128, delta=48)
        self.assert_refused("like 1%", "14", "--audit", "0.5")
        self.assert_refused("100%", "14", "--audit", "101%")

    def test_a_rank_that_miscounts_one_unit_in_ten(self):
        for fault, ranks, rank in [("flaky", 2, 1), ("tenth", 3, 0), ("flaky", 4, 2)]:
            with self.subTest(fault=fault, ranks=ranks):
                (self.folder / "c").unlink(missing_ok=True)
                options = {
                    "rigged": fault,
                    "ranks": ranks,
                    "env": {**SLOW, "RIGGED_RANK": str(rank)},
                }
                err = self.assert_counts(18, "--audit", "100%", "--checkpoint", "c", **options)
                self.assertIn(f"rank {rank} on host {socket.gethostname()} miscounted unit", err)
                self.assertRegex(self.text_of("c"), f"distrust host=.* rank={rank}\n")
                self.assertEqual(self.json("status", "c")["published"], "agrees")

    def test_two_ranks_that_each_repeat_themselves_settle_nothing(self):
        options = {"rigged": "lie", "ranks": 2, "env": {**SLOW, "RIGGED_RANK": "1"}}
        for _ in range(2):
            out, err = self.sqmpi("16", "--audit", "100%", "--checkpoint", "c", code=1, **options)
            self.assertEqual((out, "has not settled it" in err), ("", True))
        self.assertGreater(self.json("status", "c", code=1)["units_disputed"], 0)

    def test_a_lone_process_that_miscounts_keeps_nothing(self):
        out, err = self.sqmpi("14", "--audit", "100%", "--checkpoint", "c", rigged="flaky", code=1)
        self.assertEqual((out, "no worker is left" in err, self.units_done("c")), ("", True, 0))
        err = self.assert_counts(14, "--checkpoint", "c")
        self.assertIn("miscounted in an earlier run, and this job has no other", err)
        self.assertEqual(self.json("status", "c")["units_audited"], 64)

    def distrust(self, site):
        """Begins a count in which an earlier run has barred that site."""
        (self.folder / "c").unlink(missing_ok=True)
        self.sqmpi("14", "--checkpoint", "c", "--shard", "0/64")
        self.rewrite("c", self.text_of("c") + f"distrust {site} kernel=avx2 run=00000000\n")

    def test_a_later_run_gives_a_barred_rank_no_work(self):
        for rank in range(2):
            self.distrust(f"host={socket.gethostname()} rank={rank}")
            options = {"rigged": "lie", "ranks": 2, "env": {"RIGGED_RANK": str(rank)}}
            self.assert_counts(14, "--checkpoint", "c", "--audit", "0%", **options)
            self.assertNotRegex(self.text_of("c"), f"by .* rank={rank}\n")

    def test_a_later_run_on_a_barred_host_alone_catches_it_again(self):
        self.distrust(f"host={socket.gethostname()}")
        out, err = self.sqmpi("14", "--checkpoint", "c", rigged="flaky", code=1)
        self.assertEqual((out, "miscounted unit" in err), ("", True))

    def test_another_hosts_faults_cost_this_one_nothing(self):
        self.distrust("host=elsewhere")
        self.assertEqual(self.json("14", "--checkpoint", "c")["units_confirmed"], 0)

    def test_each_unit_says_who_counted_it(self):
        options = {"rigged": "stranger", "ranks": 2, "env": {**SLOW, "RIGGED_RANK": "1"}}
        err = self.assert_counts(18, "--isa", "portable", "--checkpoint", "c", **options)
        self.assertRegex(err, "rank 1 on .* was built from commit 0123abc")
        for member in self.text_of("c").split("part-of ")[1:]:
            self.assertRegex(
                member, r"^\w+\n(run .*\n)*(by host=.* kernel=portable .*\n(unit .*\n)+)*$"
            )
        self.assertIn(" commit=0123abc ", self.text_of("c"))


class Totals(Case):
    def add_to_a_tally(self, name, *changes):
        text = self.text_of(name)
        unit = re.search(r"^unit \d+ (\S+)", text, re.M)
        tally = [
            int(entry) + change for entry, change in zip(unit[1].split(","), changes, strict=True)
        ]
        self.rewrite(name, text[: unit.start(1)] + ",".join(map(str, tally)) + text[unit.end(1) :])

    def test_a_total_that_symmetry_rules_out(self):
        for index, (change, *problem) in enumerate(
            [(1, "9", "-k", 4), (2, "9", "-k", 3), (7, "7", "-k", 3, "--board", "torus")]
        ):
            self.sqmpi(*problem, "--checkpoint", index)
            self.add_to_a_tally(str(index), change)
            self.assert_refused("symmetry demands", *problem, "--checkpoint", index, code=1)

    def test_an_odd_count_of_27_superqueens(self):
        self.sqmpi("27", "--threads", 1, "--checkpoint", "c", "--max-time", "0s", code=75)
        units = "".join(f"unit {unit} {unit == 5:d} 0.000000\n" for unit in range(1 << 20))
        self.rewrite("c", self.text_of("c") + units)
        self.assert_refused("symmetry demands", "27", "--checkpoint", "c", code=1)
        self.assert_refused("symmetry demands", "status", "c", code=1)

    def test_every_line_of_classes_is_held_against_the_published(self):
        self.sqmpi("classes", "13", "--checkpoint", "c")
        self.add_to_a_tally("c-symmetric", 8, 8)
        for name, by in [("fundamental", []), ("orbits-of-2", ["--by", "orbits-of-2"])]:
            out, err = self.sqmpi("classes", "13", "--checkpoint", "c", *by, code=1)
            self.assertEqual(out, "")
            self.assertRegex(err, f"the {name} \\d+ contradicts the published")

    def test_one_figure_of_the_classes(self):
        for piece, name, sequence in [
            ("superqueen", "total", "A051223"),
            ("superqueen", "fundamental", "A051224"),
            ("superqueen", "orbits-of-8", "A352663"),
            ("superqueen", "orbits-of-4", "A352662"),
            ("queen", "orbits-of-2", "A260318"),
        ]:
            expected = "".join(f"{n} {published(sequence)[n]}\n" for n in range(2, 14))
            self.assertEqual(self.out("classes", "2..13", "--piece", piece, "--by", name), expected)
        out, err = self.sqmpi("classes", "17", "--piece", "queen", "--by", "half-turn")
        self.assertEqual((out, "A032522" in err, err.count("done in")), ("8152\n", True, 1))
        result = self.json("classes", "20", "--piece", "queen", "--by", "quarter-turn")
        self.assertEqual((result["question"], result["quarter_turn"]), ("symmetric", "480"))
        self.assert_refused("--by for classes", "classes", "8", "--by", "engaged")
        self.assert_refused("--by for conflicts", "conflicts", "8", "--by", "total")

    def test_a_count_says_where_it_stands_in_its_sequence(self):
        self.assertIn("(OEIS A189867)", self.sqmpi("11", "--piece", "queen+zebra")[1])
        err = self.sqmpi("36", "--piece", "queen", "--board", "torus")[1]
        self.assertIn("beyond OEIS A051906, whose last term on record is n = 34", err)
