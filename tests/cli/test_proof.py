"""What a record run needs around the count: estimate, merge, verify and selftest."""

import re
import shlex
import socket
import subprocess
from pathlib import Path

from harness import (
    BUILD,
    ROOT,
    SUPERQUEENS,
    Case,
    available_isas,
    held_after,
    published,
    wait_until,
)


class Estimate(Case):
    def test_the_error_bar_covers_the_published_count(self):
        for n, piece, sequence in [(21, "superqueen", SUPERQUEENS), (19, "queen", "A000170")]:
            estimate = self.sample(800, n, "--piece", piece, "--cores", 8)
            self.assertLess(estimate["cases_sampled"], estimate["cases_total"])
            error = abs(int(estimate["projected_count"]) - published(sequence)[n])
            # The bar is at 95%.
            self.assertLessEqual(error, 2.5 * int(estimate["projected_count_error"]))
            self.assertAlmostEqual(estimate["wall_seconds"] * 8, estimate["core_seconds"], 3)
            self.assertNotIn("count", estimate)
        self.assertEqual(self.files(), {})

    def test_a_sample_of_everything_is_exact(self):
        for words, count in [(["13"], "1876"), (["conflicts", "-n", "12"], "14200")]:
            estimate = self.json("estimate", *words, "--max-time", "1h")
            self.assertEqual(estimate["projected_count"], count)
            self.assertEqual(estimate["projected_count_error"], "0")

    def test_the_size_of_the_checkpoint(self):
        expected = self.sample(800, "18")["checkpoint_bytes"]
        self.assert_counts(18, "--checkpoint", "c")
        self.assertAlmostEqual(len(self.files()["c"]) / expected, 1, delta=0.3)

    def test_it_keeps_to_its_time_and_then_gives_only_a_lower_bound(self):
        endless = self.json("estimate", "32", "-k", 10, "--max-time", "0.2s")
        self.assertLess(endless["cases_sampled"], endless["cases_total"])
        # Time runs out with three cases finished, and a fourth in hand.
        limited = held_after(3, RIGGED_TICKING="1")
        estimate = self.json("estimate", "20", "--threads", 4, "--max-time", "3s", **limited)
        self.assertEqual((estimate["lower_bound"], estimate["cases_sampled"]), (True, 3))
        self.assertEqual(
            (estimate["core_seconds_error"], estimate["projected_count_error"]), (None, None)
        )
        out = self.out("estimate", "20", "--max-time", "0.2s", rigged="stall")
        self.assertRegex(out, "core-hours +at least .*\ncount +unknown")

    def test_verifying_is_estimated_by_the_plain_counter(self):
        estimate = self.json("estimate", "verify", "13", "--max-time", "1h", rigged="miscount")
        self.assertEqual((estimate["verify"], estimate["projected_count"]), (True, "1876"))
        self.assertAlmostEqual(estimate["unit_core_seconds"] * 64, estimate["core_seconds"], 3)

    def test_the_suggested_job_is_for_the_same_problem(self):
        problem = ["-n", 9, "--piece", "queen+zebra", "--blocked", "(1,1) (2,5)"]
        err = self.sqmpi("estimate", *problem, "--cores", 3)[1]
        job = r"sbatch --ntasks=3 --mem-per-cpu=\d+M --time=0:10:00 \S*jobs/count.sbatch'? (.*)"
        words = shlex.split(re.search(job, err)[1])
        self.assertEqual(self.out(*words, "--dry-run"), self.out(*problem, "--dry-run"))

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
        self.rewrite(name, text[: unit.start(2)] + str(int(unit[2]) + 96) + text[unit.end(2) :])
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
            files = [set(re.findall(r"(?m)^unit (\d+)", self.text_of(name))) for name in set(names)]
            twice = [unit for unit in set(units) if sum(str(unit) in file for file in files) > 1]
            self.assertEqual(merged["confirmed"], len(twice))
            self.assertEqual((merged["new"], merged["missing"]), (whole["units_total"], 0))
            self.assertEqual(self.files(), {**before, f"m{trial}": self.files()[f"m{trial}"]})

    def test_a_partial_merge_names_the_gaps_and_resumes(self):
        self.shard("a", "0/4")
        self.shard("b", "3/4")
        (self.folder / "empty").touch()
        out, err = self.sqmpi("merge", "-o", "m", "a", "empty", "b", "a", code=75)
        self.assertEqual(out, "")
        self.assertIn("32 units new, 0 confirmed, 0 conflicting, 32 of 64 missing", err)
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

    def test_a_dispute_outlives_merges_until_the_unit_is_counted_again(self):
        self.shard("good", "0/1")
        (self.folder / "bad").write_bytes(self.files()["good"])
        self.alter("bad")
        for output, name in [("good", "bad"), ("good", "bad"), ("copy", "good"), ("copy", "bad")]:
            self.assertEqual(self.out("merge", "-o", output, name, code=1), "")
        status = self.json("status", "good", code=1)
        self.assertEqual((status["units_disputed"], status["units_confirmed"]), (1, 0))
        self.assertIn("is settled", self.assert_counts(14, "--checkpoint", "good"))
        for output, name in [("good", "bad"), ("copy", "good"), ("bad", "good")]:
            self.assertEqual(self.out("merge", "-o", output, name), "5180\n")

    def test_the_units_behind_a_damaged_header_are_recovered(self):
        self.shard("a", "0/2")
        (self.folder / "a").write_bytes(bytes(40) + self.files()["a"][40:])
        self.assert_refused("--checkpoint NEW --max-time 0s", "14", "--checkpoint", "a")
        self.sqmpi("13", "--checkpoint", "other", "--max-time", "0s", code=75)
        self.assert_refused("header is damaged", "merge", "-o", "other", "a")
        self.sqmpi("14", "--checkpoint", "new", "--max-time", "0s", code=75)
        self.assertEqual(self.json("merge", "-o", "new", "a", code=75)["units_done"], 32)
        self.assert_counts(14, "--checkpoint", "new")

    def test_a_stopped_merge_leaves_nothing(self):
        self.shard("a", "0/2")
        text = self.text_of("a")
        self.rewrite("a", text + text.splitlines(keepends=True)[-1] * 500_000)
        process = self.start("merge", "-o", "m", *["a"] * 1000)
        maps = Path(f"/proc/{process.pid}/fd")
        wait_until(lambda: any(fd.resolve().name == "a" for fd in maps.iterdir()), "reading")
        process.terminate()
        self.assertIn("nothing was changed", self.finish(process, 75)[1])
        self.assertEqual(list(self.files()), ["a"])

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
        self.start("14", "--checkpoint", "live", "--save-every", "10ms", **held_after(5))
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

    def test_it_resumes_shards_and_merges(self):
        self.shard("c", "0/1")
        before = self.files()["c"]
        saving = ["verify", "c", "--checkpoint"]
        self.stop_after(7, *saving, "v0", "--shard", "0/2")
        left = self.out(*saving, "v0", "--shard", "0/2", "--dry-run", "--show", "units_left")
        self.assertEqual((int(left), self.units_done("v0")), (25, 7))
        for index in range(2):
            self.assertIn("32 of 32", self.out(*saving, f"v{index}", "--shard", f"{index}/2"))
        self.assertEqual(self.text_of("v0").count("\nunit "), 32)
        self.sqmpi(*saving, "sample", "--sample", 7)
        self.assertIn("7 of 7", self.out(*saving, "sample", "--sample", 7, rigged="stall"))
        self.assertEqual(self.files()["c"], before)
        self.assertEqual(self.json("merge", "-o", "c", "v0")["units_verified"], 32)
        self.assertEqual(self.json("merge", "-o", "c", "v0", "v1")["units_confirmed"], 64)
        self.assertIn(
            "64 units were counted twice alike, 64 of them by the plain", self.out("status", "c")
        )

    def test_one_unit_or_one_host(self):
        self.shard("c", "0/2")
        self.shard("d", "1/4")
        self.rewrite("d", re.sub(r"host=\S+", "host=node7", self.text_of("d")))
        self.sqmpi("merge", "-o", "c", "d", code=75)
        self.assertEqual(self.json("status", "c")["hosts"], {socket.gethostname(): 32, "node7": 16})
        self.assertIn("16 of 16", self.out("verify", "c", "--host", "node7"))
        self.assertIn("1 of 1 ", self.out("verify", "c", "--unit", 5))
        self.assert_refused("number 3", "verify", "c", "--unit", 3)
        self.assert_refused("0 to 63", "verify", "c", "--unit", 64)
        self.assert_refused("host 'node8'", "verify", "c", "--host", "node8")

    def test_its_advice_mends_the_file_of_any_plan(self):
        self.shard("c", "0/1", "14", "--method", "colours", "--double-check")
        unit = self.alter("c")
        for command in re.findall(r"`sqmpi (.*?)`", self.sqmpi("verify", "--all", "c", code=1)[1]):
            self.sqmpi(*shlex.split(command.replace(" U ", f" {unit} ")), code=1)
        self.assert_counts(14, "--checkpoint", "c")

    def test_a_tuned_recount_cannot_overrule_the_plain_counter(self):
        self.sqmpi("14", "--checkpoint", "c", rigged="tenth", code=1)
        self.sqmpi("verify", "c", "--unit", 10, "--checkpoint", "v", code=1)
        self.sqmpi("merge", "-o", "c", "v", code=1)
        out, err = self.sqmpi("14", "--checkpoint", "c", rigged="tenth", code=1)
        self.assertEqual((out, "the plain counter disagrees" in err), ("", True))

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
        self.assert_refused("never writes", "verify", "c", "--checkpoint", "./c")
        self.shard("other", "0/2", "14", "--double-check")
        self.assert_refused("second plan", "verify", "c", "--checkpoint", "other")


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
