"""What a record run needs around the count: estimate, merge, verify and selftest."""

import re
import subprocess

from harness import BUILD, ROOT, SUPERQUEENS, Case, available_isas, published


class Estimate(Case):
    def test_the_error_bar_covers_the_published_count(self):
        for n, piece, sequence in [(21, "superqueen", SUPERQUEENS), (19, "queen", "A000170")]:
            estimate = self.json("estimate", n, "--piece", piece, "--max-time", "1s", "--cores", 8)
            error = abs(int(estimate["projected_count"]) - published(sequence)[n])
            # The bar is at 95%, and the size of the sample depends on the machine.
            self.assertLessEqual(error, 2.5 * int(estimate["projected_count_error"]))
            self.assertAlmostEqual(estimate["wall_seconds"] * 8, estimate["core_seconds"], 3)
            self.assertNotIn("count", estimate)
        self.assertEqual(self.files(), {})

    def test_a_sample_of_everything_is_exact(self):
        for words, count in [(["13"], "1876"), (["conflicts", "-n", "12"], "14200")]:
            estimate = self.json("estimate", *words, "--max-time", "10m")
            self.assertEqual(estimate["projected_count"], count)
            self.assertEqual(estimate["projected_count_error"], "0")

    def test_the_size_of_the_checkpoint(self):
        expected = self.json("estimate", "18", "--max-time", "0.2s")["checkpoint_bytes"]
        self.assert_counts(18, "--checkpoint", "c")
        self.assertAlmostEqual(len(self.files()["c"]) / expected, 1, delta=0.3)

    def test_text_and_refusals(self):
        out = self.out("estimate", "20", "--max-time", "0s", "--cores", 256, ranks=2)
        for term in ("core-hours", "count", "memory", "checkpoint", "wall time .* 256 cores"):
            self.assertRegex(out, f"(?m)^{term}")
        self.assert_refused("not a range", "estimate", "10..12")
        self.assert_refused("--cores", "estimate", "10", "--cores", "0")


class Files(Case):
    def shard(self, name, shard, *problem):
        self.sqmpi(*(problem or ["14"]), "--shard", shard, "--checkpoint", name)

    def alter(self, name):
        """Adds to one unit's tally, and gives its number. The file's CRC stays valid."""
        text = self.text_of(name)
        unit = self.random.choice(list(re.finditer(r"^unit (\d+) (\d+)", text, re.M)))
        self.rewrite(name, text[: unit.start(2)] + str(int(unit[2]) + 24) + text[unit.end(2) :])
        return int(unit[1])


class Merge(Files):
    def test_any_overlapping_shards_give_the_runs_own_digest(self):
        whole = self.json("14", "--threads", 3, "--isa", "portable")
        for trial in range(4):
            names, units = [], []
            while set(units) != set(range(whole["units_total"])):
                count = self.random.randint(2, 5)
                index = self.random.randrange(count)
                names.append(f"{index} of {count}")
                self.shard(names[-1], f"{index}/{count}")
                units += range(index, whole["units_total"], count)
            before = self.files()
            merged = self.json("merge", "-o", f"m{trial}", *names)
            self.assertEqual((merged["count"], merged["digest"]), ("5180", whole["digest"]))
            self.assertEqual(merged["confirmed"], len(units) - merged["new"])
            self.assertEqual((merged["new"], merged["missing"]), (whole["units_total"], 0))
            self.assertEqual(self.files(), {**before, f"m{trial}": self.files()[f"m{trial}"]})

    def test_a_partial_merge_names_the_gaps_and_resumes(self):
        self.shard("a", "0/4")
        self.shard("b", "3/4")
        (self.folder / "empty").touch()
        out, err = self.sqmpi("merge", "-o", "m", "a", "empty", "b", "a", code=75)
        self.assertEqual(out, "")
        self.assertIn("32 units new, 16 confirmed, 0 conflicting, 32 of 64 missing", err)
        self.assertIn("of 4 shards, these are unfinished: 1, 2", err)
        self.assertIn("resuming m: 32 of 64", self.assert_counts(14, "--checkpoint", "m"))
        # The output now holds more than the inputs, and loses none of it.
        self.assertEqual(self.out("merge", "-o", "m", "a"), "5180\n")
        self.assertEqual(self.json("status", "m")["runs"], 3)

    def test_a_conflicting_unit_is_named_left_out_and_counted_again(self):
        self.shard("a", "0/1")
        self.shard("b", "1/2")
        unit = self.alter("b")
        out, err = self.sqmpi("merge", "-o", "m", "a", "b", "a", code=1)
        self.assertEqual((out, err.count(f"unit {unit} conflicts: b")), ("", 1))
        self.assertIn("1 conflicting, 1 of 64 missing", err)
        self.assert_counts(14, "--checkpoint", "m")

    def test_conflict_rows_and_a_damaged_input(self):
        for index in range(2):
            self.shard(f"s{index}", f"{index}/2", "conflicts", "12")
        (self.folder / "torn").write_bytes(self.files()["s0"][:-5])
        out, err = self.sqmpi("merge", "-o", "m", "torn", "s0", "s1", "--by", "largest")
        self.assertEqual(out, self.out("conflicts", "12", "--by", "largest"))
        self.assertIn("torn ends in a torn", err)

    def test_refusals_change_nothing(self):
        self.shard("a", "0/2")
        self.shard("other", "0/2", "13")
        self.shard("colours", "1/2", "14", "--method", "colours")
        (self.folder / "notes").write_text("keep me")
        (self.folder / "link").symlink_to("a")
        for cause, words in [
            ("another problem", ["-o", "m", "a", "other"]),
            ("another problem", ["-o", "other", "a"]),
            ("colours method", ["-o", "m", "a", "colours"]),
            ("not an sqmpi checkpoint", ["-o", "m", "a", "notes"]),
            ("not an sqmpi checkpoint", ["-o", "notes", "a"]),
            ("No such file", ["-o", "m", "a", "absent"]),
            ("both an input and the output", ["-o", "link", "a"]),
            ("a file to write", ["a"]),
            ("checkpoints to join", ["-o", "m"]),
        ]:
            self.assert_refused(cause, "merge", *words)
        self.assert_refused("No such file", "merge", "-o", "absent/m", "a", code=74)

    def test_a_running_job_is_an_input_but_no_output(self):
        self.start("22", "--checkpoint", "live", "--save-every", "10ms", "--threads", 1)
        self.await_progress("live")
        self.assertGreater(self.json("merge", "-o", "m", "live", code=75)["new"], 0)
        self.assertIn("in use", self.sqmpi("merge", "-o", "live", "m", code=2)[1])


class Verify(Files):
    def test_an_altered_tally_is_found_by_every_method(self):
        for index, problem in enumerate(
            [
                ["14"],
                ["13", "--piece", "queen"],
                ["13", "--method", "colours"],
                ["conflicts", "12"],
                ["11", "--board", "torus"],
            ]
        ):
            name = f"c{index}"
            self.shard(name, "0/1", *problem)
            self.assertRegex(self.out("verify", name, "--all"), r"^(\d+) of \1 recomputed")
            unit = self.alter(name)
            before = self.files()
            out = self.out("verify", "--all", name, code=1)
            self.assertEqual(re.findall(r"unit (\d+) differs", out), [str(unit)])
            self.assertEqual(self.files(), before)
        self.assertEqual(self.json("verify", "--all", name, ranks=3, code=1)["differing"], [unit])

    def test_it_uses_no_kernel(self):
        self.shard("c", "0/2")
        self.assertIn("32 of 32", self.out("verify", "c", "--sample", 99, rigged="miscount"))

    def test_a_seed_repeats_its_sample(self):
        self.sqmpi("14", "--shard", "1/2", "--checkpoint", "c", rigged="lie")
        first = self.json("verify", "c", "--sample", 5, code=1)
        self.assertEqual([unit % 2 for unit in first["differing"]], [1] * 5)
        for seed, same in [(first["seed"], True), (first["seed"] + 1, False)]:
            again = self.json("verify", "c", "--sample", 5, "--seed", seed, code=1)
            self.assertEqual(again["differing"] == first["differing"], same)

    def test_stops_and_refusals(self):
        self.shard("c", "0/1")
        self.shard("none", "999/1000")
        self.sqmpi("verify", "c", "--max-time", "0.1s", rigged="stall", code=75)
        self.assert_refused("no finished unit", "verify", "none")
        self.assert_refused("contradict", "verify", "c", "--all", "--sample", 1)
        self.assert_refused("overwrite", "verify", "c", "-o", "c")


class Selftest(Case):
    def test_every_kernel_is_checked(self):
        out = self.out("selftest")
        for isa in available_isas():
            self.assertRegex(out, f"(?s)halves +{isa} +ok.*colours +{isa} +ok.*backtrack +- +ok")

    def test_a_faulty_kernel_is_named(self):
        out = self.out("selftest", "--isa", "portable", rigged="miscount", code=1)
        self.assertRegex(out, "(?s)halves +portable +FAILED.*colours +portable +FAILED")
        self.assert_refused("miscounts", "14", "--piece", "queen", rigged="miscount", code=1)


class Manual(Case):
    def complete(self, *words):
        script = """source "$0"; COMP_WORDS=(sqmpi "$@") COMP_CWORD=$#
                    _sqmpi; echo "${COMPREPLY[*]}" """
        command = ["bash", "-c", script, BUILD / "src" / "manual" / "sqmpi", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    def test_completion(self):
        self.assertEqual(self.complete("cl"), ["classes"])
        self.assertEqual(self.complete("-n", "8", "--piece", "s"), ["superqueen"])
        self.assertEqual(self.complete("--board", "="), ["plain", "torus"])
        self.assertEqual(self.complete("verify", "--se"), ["--seed"])

    def test_the_manuals_name_every_command_and_option(self):
        page = (BUILD / "src" / "manual" / "sqmpi.1").read_text().replace("\\-", "-")
        manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
        for command in self.complete(""):
            self.assertIn(f"sqmpi {command}", manual)
            options = re.findall(r"(?m)^  (?:-., )?(--[a-z-]+)", self.out(command, "--help"))
            self.assertEqual(options, self.complete(command, "--"))
            for word in (command, *options):
                self.assertIn(word, page)
