"""status of shards and of unfinished runs, and plain answers for scripts."""

import json

from bench.coverage import simulated_trials
from harness import SANITIZED, Case


class Shards(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "c-shards").mkdir()
        for index in (0, 1, 2, 5):
            name = f"c-shards/{index}-of-8.ckpt.gz"
            self.sqmpi("14", "--shard", f"{index}/8", "--checkpoint", name)

    def test_a_folder_is_one_run(self):
        (self.folder / "c-shards" / "3-of-8.ckpt.gz").touch()
        for words in (["c-shards"], ["c.ckpt.gz"], sorted(self.folder.glob("c-shards/*"))):
            out = self.out("status", *words)
            self.assertIn("50.0%, 32 of 64 units", out)
            self.assertIn("4 of 8 done: 0-2, 5\nshards      4 of 8 not done: 3, 4, 6, 7\n", out)
        self.assertEqual(self.json("status", "c-shards")["shards_done"], 4)

    def test_a_finished_shard_is_finished(self):
        out = self.out("status", "c-shards/5-of-8.ckpt.gz")
        self.assertIn("finished, shard 5/8\nprogress    100.0%, 8 of the shard's 8 units", out)
        self.assertNotIn("time left", out)
        status = self.json("status", "c-shards/5-of-8.ckpt.gz")
        self.assertEqual((status["shard_complete"], status["complete"]), (True, False))

    def test_a_merge_names_shards_whatever_ran_last(self):
        self.sqmpi("14", "--checkpoint", "c.ckpt.gz", "--max-time", "0s", code=75)
        err = self.sqmpi("merge", "-o", "c.ckpt.gz", "c-shards", code=75)[1]
        self.assertIn("of 8 shards, these are unfinished: 3, 4, 6, 7", err)


class Answers(Case):
    def test_a_dry_run_names_the_checkpoint_and_makes_nothing(self):
        (self.folder / "result").write_text("keep me")
        name = self.out("conflicts", "22", "--shard", "1/3", "--dry-run", "-o", "result")
        self.assertEqual(name, "sqmpi-queen-22-conflicts-shard-1-of-3.ckpt.gz\n")
        self.assertEqual(self.out("classes", "14", "--dry-run", "--show", "units_left"), "128\n")
        self.assertEqual(self.files(), {"result": b"keep me"})
        self.assert_refused(
            "plain board", "12", "--board", "torus", "--method", "halves", "--dry-run"
        )

    def test_show_gives_any_value_as_plain_text(self):
        name = 'a "count": "7", \\ }\t\u00e9'
        self.sqmpi("conflicts", "12", "--checkpoint", name)
        for key, value in self.json("status", name).items():
            shown = self.out("status", name, "--show", key).removesuffix("\n")
            self.assertEqual(shown if isinstance(value, str) else json.loads(shown), value)
        self.assertEqual(self.out("status", name, "--show", "units"), "\n")


class Projection(Case):
    def test_it_is_unbiased_though_quick_units_finish_first(self):
        trials = 30 if SANITIZED else 150
        errors = simulated_trials(self.folder, 256, 1.25, trials, self.random, units=512)
        self.assertGreaterEqual(sum(abs(error) <= bar for error, bar in errors), 0.86 * trials)
        self.assertLess(abs(sum(error for error, _ in errors)) / trials, 0.02)
        self.assertLess(sorted(bar for _, bar in errors)[trials * 9 // 10], 0.2)
