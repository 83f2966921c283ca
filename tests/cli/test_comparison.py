"""Finished plans are compared by every command, in any order, and the report on them."""

import json
import math
import re
import shutil
import socket

from harness import TESTS, Case, published

PROBLEM = ["9", "-k", 6]  # nothing is published for it
FIRST, SECOND = "sqmpi-superqueen-9-k6.ckpt.gz", "sqmpi-superqueen-9-k6-double-check.ckpt.gz"
RUNS = {
    FIRST: [*PROBLEM, "--checkpoint", FIRST],
    SECOND: [*PROBLEM, "--checkpoint", SECOND, "--double-check"],
}


class Plans(Case):
    def spoil(self, name, change=8):
        """Adds to a unit what no check on a total can notice, and gives the unit."""
        text = self.text_of(name)
        unit = re.search(r"^unit (\d+) (\d+)", text, re.M)
        self.rewrite(name, f"{text[: unit.start(2)]}{int(unit[2]) + change}{text[unit.end(2) :]}")
        return int(unit[1])

    def assert_differ(self, *command, files=(FIRST, SECOND)):
        """Neither number is the answer, in any form of output."""
        out, err = self.sqmpi(*command, code=1)
        self.assertNotRegex(out, r"(?m)^(count|b-file|\d)")
        for name in files:
            self.assertRegex(err, rf"DIFFER.*{re.escape(name)}.* has \d+")
        result = self.json(*command, code=1)
        self.assertEqual((result["plans_agree"], "count" in result), (False, False))
        return err


class Differing(Plans):
    def test_either_plan_wrong_and_either_finishing_last(self):
        for wrong in RUNS:
            for early, late in [(FIRST, SECOND), (SECOND, FIRST)]:
                with self.subTest(wrong=wrong, late=late):
                    for name in self.files():
                        (self.folder / name).unlink()
                    self.sqmpi(*RUNS[wrong], "--shard", "0/2")
                    self.spoil(wrong)
                    found = self.json(*RUNS[early])
                    self.assertIsNone(found["plans_agree"])
                    err = self.assert_differ(*RUNS[late])
                    counts = dict(re.findall(r"(\S+) has (\d+)", err))
                    self.assertEqual(counts[early], found["count"])
                    self.assertEqual(2 * int(counts[wrong]) - sum(map(int, counts.values())), 8)
                    self.assert_differ(*RUNS[early])

    def spoilt_pair(self):
        for command in RUNS.values():
            self.sqmpi(*command, "-o", "answer")
        self.spoil(FIRST)

    def test_every_command_and_the_file_of_an_earlier_answer(self):
        self.spoilt_pair()
        for names in ([FIRST], [SECOND], [FIRST, SECOND], [SECOND, FIRST], ["."]):
            self.assert_differ("status", *names)
        self.assert_differ("merge", "-o", "joined", FIRST, files=["joined", SECOND])
        self.assert_differ(*PROBLEM, "--no-checkpoint", "--double-check", files=[FIRST, "this run"])
        self.assertIn("DIFFER", self.sqmpi("verify", SECOND)[1])
        self.assertEqual(self.out(*RUNS[SECOND], "-o", "answer", code=1), "")
        self.assertEqual(self.files()["answer"], b"")
        plans = self.json("status", SECOND, FIRST, code=1)["plans"]
        self.assertEqual(int(plans[1]["count"]) - int(plans[0]["count"]), 8)

    def test_files_in_another_folder_or_under_other_names(self):
        self.spoilt_pair()
        (self.folder / "there").mkdir()
        for name in RUNS:
            shutil.move(self.folder / name, self.folder / "there")
        self.assert_differ(*PROBLEM, "--checkpoint", f"there/{FIRST}")
        self.assert_differ("status", f"there/{SECOND}")
        aside = f"there/{FIRST.replace('.ckpt', '-bad.ckpt')}"
        (self.folder / "there" / FIRST).rename(self.folder / aside)
        self.assertIsNone(self.json("status", f"there/{SECOND}")["plans_agree"])
        self.assert_differ("status", "there", files=[aside, SECOND])

    def test_a_disagreement_follows_a_file_to_another_folder(self):
        self.spoilt_pair()
        (self.folder / "sub").mkdir()
        (self.folder / "sub" / "link").symlink_to(f"../{FIRST}")
        self.assert_differ("status", "sub/link", files=[SECOND])
        self.assert_differ("merge", "-o", "sub/joined", FIRST, files=[SECOND])

    def test_a_range_of_k_names_the_k_that_differs(self):
        names = ["a", "b"]
        self.sqmpi("9", "-k", "5..6", "--checkpoint", "a")
        self.sqmpi("9", "-k", "5..6", "--checkpoint", "b", "--double-check")
        self.spoil("b")
        self.assertIn("DIFFER for k = 5: ", self.assert_differ("status", *names, files=names))

    def test_shards_that_nobody_has_merged(self):
        self.sqmpi(*RUNS[SECOND])
        (self.folder / "sqmpi-superqueen-9-k6-shards").mkdir()
        for pattern in ("k6-shard-{}-of-2", "k6-shards/{}-of-2"):
            names = [f"sqmpi-superqueen-9-{pattern.format(index)}.ckpt.gz" for index in range(2)]
            for index, name in enumerate(names):
                self.assertIsNone(self.json("status", SECOND)["plans_agree"])
                self.sqmpi(*PROBLEM, "--shard", f"{index}/2", "--checkpoint", name)
            self.assertTrue(self.json("status", SECOND)["plans_agree"])
            self.spoil(names[1])
            self.assert_differ("status", SECOND, files=[SECOND, names[0]])
            self.assert_differ("status", *names, files=[SECOND, names[0]])
            self.assert_differ("status", SECOND, names[0], files=[SECOND, names[0]])
            for name in names:
                (self.folder / name).unlink()

    def test_other_methods_and_a_sum_that_is_not_whole(self):
        problem = ["12", "--piece", "queen+leaper:1,6", "--method"]
        names = [f"sqmpi-queen-leaper-1-6-12-{method}.ckpt.gz" for method in ("halves", "cover")]
        self.sqmpi(*problem, "halves", "--checkpoint", names[0])
        self.assertIn("agrees with", self.sqmpi(*problem, "cover", "--checkpoint", names[1])[1])
        self.spoil(names[1], 1)
        self.assertRegex(self.assert_differ("status", *names, files=names), r"has \d+/3")
        self.assert_differ(*problem, "halves", files=names[1:])

    def test_the_symmetric_search_of_classes(self):
        command = ["classes", "12", "--piece", "queen+leaper:1,6", "--checkpoint"]
        first, second = (f"sqmpi-queen-leaper-1-6-12{end}" for end in ("", "-double-check"))
        self.sqmpi(*command, f"{second}.ckpt.gz", "--double-check")
        self.spoil(f"{second}-symmetric.ckpt.gz")
        self.assert_differ(*command, f"{first}.ckpt.gz", files=[f"{second}-symmetric.ckpt.gz"])

    def test_a_count_that_contradicts_the_published_one_is_no_answer(self):
        self.assertEqual(self.out("14", "--checkpoint", "c", "-o", "x", rigged="lie", code=1), "")
        self.assertEqual(self.out("merge", "-o", "m", "c", code=1), "")
        self.assertNotIn("b-file", self.out("status", "c", code=1))
        self.assertNotIn("x", self.files())


class Recounted(Plans):
    """Another counting of the same plan confirms nothing here, but may not contradict it."""

    def assert_disputed(self, *command, other):
        err = self.assert_differ(*command, files=[])
        self.assertRegex(err, rf"DIFFER.*{re.escape(other)}")

    def test_a_unit_that_verify_has_proved_wrong(self):
        for own in (FIRST, "own.ckpt.gz"):
            run, verified = [*PROBLEM, "--checkpoint", own], own.replace(".ckpt", "-verified.ckpt")
            self.sqmpi(*run)
            unit = self.spoil(own)
            self.sqmpi("verify", own, "--unit", unit, "--checkpoint", verified, code=1)
            self.assert_disputed("status", own, other=verified)
            self.assert_disputed(*run, other=verified)
            self.sqmpi("merge", "-o", own, verified, code=1)
            self.assertEqual(self.out(*run), self.out(*PROBLEM, "--no-checkpoint"))

    def test_the_same_plan_under_two_default_names(self):
        named = FIRST.replace(".ckpt", "-backtrack.ckpt")
        run = [*PROBLEM, "--method", "backtrack", "--checkpoint", named]
        self.sqmpi(*RUNS[FIRST])
        self.assertIsNone(self.json(*run)["plans_agree"])
        self.spoil(named)
        self.assert_disputed(*run, other=FIRST)
        self.assert_disputed("status", FIRST, other=named)
        (self.folder / FIRST).unlink()
        self.assert_differ(*PROBLEM, "--no-checkpoint", files=[named, "this run"])

    def test_wrong_shards_beside_a_whole_file_until_that_strikes_them(self):
        shards = [FIRST.replace(".ckpt", f"-shard-{index}-of-2.ckpt") for index in range(2)]
        for index, name in enumerate(shards):
            self.sqmpi(*PROBLEM, "--shard", f"{index}/2", "--checkpoint", name)
        self.spoil(shards[0])
        self.assert_disputed(*RUNS[FIRST], other=shards[0])
        self.assertIn("merge them", self.sqmpi(*RUNS[SECOND])[1])
        self.sqmpi("merge", "-o", FIRST, *shards, code=1)
        self.assertIs(self.json(*RUNS[FIRST])["plans_agree"], True)


class Agreeing(Plans):
    def test_whichever_finishes_last_says_so(self):
        self.assertIn("no finished checkpoint", self.sqmpi(*RUNS[SECOND])[1])
        self.assertIn(f"agrees with the result in {SECOND}", self.sqmpi(*RUNS[FIRST])[1])
        self.assertIn(f"confirms the first plan's result in {FIRST}", self.sqmpi(*RUNS[SECOND])[1])
        for command in (RUNS[FIRST], ["status", SECOND], ["merge", "-o", "m", FIRST]):
            self.assertIs(self.json(*command)["plans_agree"], True)

    def test_a_second_plan_that_may_repeat_the_first_says_what_it_is_worth(self):
        first, second = (f"sqmpi-superqueen-13{end}.ckpt.gz" for end in ("", "-double-check"))
        old = TESTS / "fixtures" / "checkpoints" / "f2p1s-backtrack-plain.ckpt.gz"
        shutil.copy(old, self.folder / second)
        worth = "worth no more than a second run of the first plan"
        self.assertIn(worth, self.sqmpi("13", "--double-check")[1])
        self.sqmpi("13", "--method", "backtrack", "--checkpoint", first)
        err = self.sqmpi("13", "--double-check")[1]
        self.assertEqual((worth in err, "confirms" in err), (True, False))
        self.assertRegex(self.out("status", first, second), f"\nplans  .* agree, but .*{worth}")
        self.sqmpi("13", "--checkpoint", first.replace(".ckpt", "-halves.ckpt"))
        self.assertIn("confirms", self.sqmpi("13", "--double-check")[1])

    def test_an_unfinished_plan_or_another_problem_is_not_compared(self):
        self.sqmpi(*RUNS[FIRST], "--shard", "0/2", rigged="lie")
        self.sqmpi("9", "-k", 3, "--checkpoint", FIRST.replace(".ckpt", "-backtrack.ckpt"))
        self.assertIsNone(self.json(*RUNS[SECOND])["plans_agree"])
        self.assertIn("only one is finished", self.out("status", FIRST, SECOND))
        self.assert_refused("another problem", "status", ".")


class Report(Plans):
    def test_it_has_all_that_an_editor_asks_for(self):
        first = self.json("18", "--checkpoint", "a.ckpt.gz", "--isa", "portable", "--audit", "100%")
        second = self.json("18", "--checkpoint", "0.ckpt.gz", "--double-check", rigged="stranger")
        self.sqmpi("verify", "a.ckpt.gz", "--sample", 9, "--checkpoint", "a-verified.ckpt.gz")
        count = published("A051223")[18]
        problem, *plans, verdict = self.out("status", ".").split("\n\n")
        self.assertEqual(problem, "problem     18 superqueens\nsequence    OEIS A051223")
        self.assertEqual(
            verdict, f"plans       agree: a.ckpt.gz and 0.ckpt.gz\nb-file      18 {count}\n"
        )
        for text, run in zip(plans, (first, second), strict=True):
            self.assertIn(f"digest      {run['digest']}\ncount       {count}\n", text)
            self.assertIn(f"hosts       {socket.gethostname()} (256)\n", text)
            self.assertRegex(text, r"dates       runs began from 20\S+Z to 20\S+Z\n")
        self.assertIn("audited     256 units: all of them", plans[0])
        self.assertIn("commits     0123abc\n", plans[1])

        report = self.json("status", ".")
        one, two = report.pop("plans")
        self.assertEqual((report, two["digest"]), (one, second["digest"]))
        self.assertEqual(one["kernels"], ["plain", "portable"])
        # The greatest number of wrong units that 9 draws miss more than one time in twenty.
        most = max(w for w in range(256) if math.comb(256 - w, 9) / math.comb(256, 9) > 0.05)
        self.assertEqual((one["most_units_wrong"], two["most_units_wrong"]), (most, 256))
        self.assertIn(f"at most {math.ceil(1e5 * most / 256) / 1e3:.3f}% of the units", plans[0])

    def test_a_sample_that_found_a_wrong_unit_rules_out_less(self):
        self.sqmpi("14", "--checkpoint", "c")
        unit = self.spoil("c")
        self.sqmpi("verify", "c", "--shard", f"{unit % 4}/4", "--checkpoint", "v", code=1)
        self.sqmpi("merge", "-o", "c", "v", code=1)
        self.assert_counts(14, "--checkpoint", "c")

        def chance(w):
            return (math.comb(64 - w, 16) + w * math.comb(64 - w, 15)) / math.comb(64, 16)

        most = max(w for w in range(64) if chance(w) > 0.05) - 1
        self.assertEqual(self.json("status", "c")["most_units_wrong"], most)
        self.assertIn("16 units, of which 1 had to be corrected", self.out("status", "c"))

    def test_it_shows_the_squares_and_so_does_a_refusal(self):
        problem = ["12", "--piece", "queen", "--blocked", "(2,5) (7,1)", "--given"]
        self.sqmpi(*problem, "(1,3)", "--checkpoint", "a")
        self.sqmpi(*problem, "(1,4)", "--checkpoint", "b")
        self.assertIn("given       (1,3)\nblocked     (2,5) (7,1)\n", self.out("status", "a"))
        self.assertEqual(json.loads(self.out("status", "a", "--show", "blocked")), [[2, 5], [7, 1]])
        resume = [*problem, "(1,3)", "--checkpoint", "b"]
        for command in (resume, ["status", "a", "b"], ["merge", "-o", "a", "b"]):
            self.assertRegex(self.sqmpi(*command, code=2)[1], r"\(1,4\) is given.*\(1,3\) is given")

    def test_a_file_with_a_damaged_header_joins_its_own_plan(self):
        self.sqmpi(*RUNS[FIRST])
        self.sqmpi(*RUNS[SECOND], "--shard", "0/2")
        self.sqmpi(*PROBLEM, "--double-check", "--shard", "1/2", "--checkpoint", "torn")
        (self.folder / "torn").write_bytes(bytes(40) + self.files()["torn"][40:])
        self.assertIs(self.json("status", "torn", FIRST, SECOND)["plans_agree"], True)


class Confirming(Plans):
    def test_only_another_counting_confirms_a_unit(self):
        for name in ("a", "again"):
            self.sqmpi("14", "--checkpoint", name)
        shutil.copy(self.folder / "a", self.folder / "copy")
        for inputs, new, confirmed in [(["a", "copy"], 64, 0), (["again"], 0, 64), (["a"], 0, 64)]:
            merged = self.json("merge", "-o", "m", *inputs)
            self.assertEqual((merged["new"], merged["confirmed"]), (new, confirmed))
            self.assertEqual(self.json("status", "m")["units_confirmed"], confirmed)

    def test_a_strike_may_come_before_its_unit_or_in_another_file(self):
        self.sqmpi("14", "--checkpoint", "c")
        self.rewrite("c", self.text_of("c") + "by host=old\nunit 17 999999 0.000001\n")
        shutil.copy(self.folder / "c", self.folder / "disputed")
        self.assert_counts(14, "--checkpoint", "c")
        lines = self.text_of("c").splitlines(keepends=True)
        strikes = [line for line in lines if line.startswith("strike")]
        self.rewrite("strike", "".join(lines[:3] + strikes))
        self.rewrite(
            "early", "".join(lines[:3] + strikes + [x for x in lines[3:] if x not in strikes])
        )
        self.sqmpi("merge", "-o", "m", "strike", code=75)
        for names in (["early"], ["strike", "disputed"], ["m", "disputed"]):
            self.assertEqual(self.json("status", *names)["count"], "5180")
