"""jobs/array.sh and the jobs that it submits, with stand-ins for Slurm."""

from harness import TESTS, published
from jobs.stand_in_site import CHECKPOINT, COUNT, HELD, JOBS, RESULT, SiteCase

SHARDS = "sqmpi-superqueen-12-shards"
RELEASED = TESTS / "jobs" / "released"


class ArrayCase(SiteCase):
    def submit(self, shards, *arguments, options=(), **env):
        """Gives the array's job and the merge's."""
        out, _ = self.shell(JOBS / "array.sh", shards, *options, "--", *arguments, **env)
        array, merge = self.calls("sbatch")[-2:]
        self.assertEqual(out, f"{merge.number}\n")
        self.assertEqual(merge.option("--dependency"), f"afterany:{array.number}")
        return array, merge

    def run_array(self, *arguments, code=0, **how):
        """Runs two shards and their merge, and gives its log."""
        array, merge = self.submit(2, *arguments, **how)
        for task in range(2):
            self.run_job(array, task=task, code=code)
        return self.run_job(merge, code=code)


class Arrays(ArrayCase):
    def test_an_array_is_watched_requeued_and_merged(self):
        array, merge = self.submit("3%2", *COUNT, options=["--time=5"])
        self.assertEqual((array.option("--array"), array.option("--time")), ("0-2%2", "5"))
        self.assertEqual(self.files(), {})
        self.assertIn("left 64 units undone", self.run_job(merge, code=75))

        self.run_job(array, task=0)
        self.assertEqual(self.json("status", SHARDS)["units_done"], 22)
        self.interrupt(self.start_job(array, task=1, **HELD), f"{SHARDS}/1-of-3.ckpt.gz")
        self.assertEqual(self.requeued(), [f"{array.number}_1"])
        self.assertRegex(self.run_job(merge, code=75), "shards.*unfinished: 1, 2\n")
        self.assertNotIn(RESULT, self.files())

        array, merge = self.submit(3, *COUNT)
        for task in range(3):
            self.run_job(array, task=task)
        self.run_job(merge)
        self.assert_result()
        self.assertEqual(len(self.requeued()), 1)

    def test_classes(self):
        self.run_array("classes", 12)
        self.assertIn(f"fundamental {published('A051224')[12]}\n", self.files()[RESULT].decode())

    def test_names_stay_text(self):
        name = 'it\'s $(touch x) * "ü"'
        self.run_array(12, "--checkpoint", f"{name}.ckpt.gz")
        self.assert_result(f"{name}.result")
        self.assertEqual(set(self.files()), {f"{name}.ckpt.gz", f"{name}.result"})

    def test_another_folder_and_no_exported_variable(self):
        (self.folder / "work").mkdir()
        self.run_array(12, options=["--chdir", "work", "--export=NONE"], SQMPI="site/sqmpi")
        self.assert_result(f"work/{RESULT}")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"site", "work"})

    def test_refusals_submit_nothing(self):
        for cause, words in [
            ("SHARDS must be", [0, "--", 12]),
            ("arguments for sqmpi are missing", [2, "--time=5"]),
            ("a range", [2, "--", "8..9"]),
            ("'99'", [2, "--", 99]),
            ("MaxArraySize allows at most 1001 shards", [1002, "--", 12]),
        ]:
            self.assertIn(cause, self.shell(JOBS / "array.sh", *words, code=2)[1])
        self.assertEqual((self.calls("sbatch"), self.files()), ([], {}))
        self.assertEqual(self.submit(1001, 12)[0].option("--array"), "0-1000")

    def test_a_refused_merge_names_the_array_and_a_command_that_merges(self):
        self.answer(refused="merge.sbatch")
        _, err = self.shell(JOBS / "array.sh", 1, "--", 12, code=75)
        (array,) = self.calls("sbatch")
        self.assertIn(f"as job {array.number}, but their merge was refused", err)
        self.run_job(array, task=0)
        self.shell("bash", "-c", err.partition("run: ")[2], SQMPI=None)
        self.assert_result()


class Proofs(ArrayCase):
    def test_a_double_check(self):
        self.run_array(12)
        self.run_array(12, "--double-check")
        self.assert_result("sqmpi-superqueen-12-double-check.result")

    def test_a_verify_of_all_units_or_a_sample(self):
        for name, selection, agree in [("a", "--all", "64 of 64"), ("b", "--sample=9", "9 of 9")]:
            self.sqmpi(12, "--checkpoint", f"{name}.ckpt.gz")
            self.run_array("verify", f"{name}.ckpt.gz", selection)
            self.assertIn(agree, (self.folder / f"{name}-verified.result").read_text())

    def test_a_bare_verify_reports_every_unit_that_its_shards_counted(self):
        self.sqmpi(12, "--checkpoint", "c.ckpt.gz")
        self.run_array("verify", "c.ckpt.gz")
        self.assertIn("64 of 64", (self.folder / "c-verified.result").read_text())

    def test_a_sample_smaller_than_the_array(self):
        self.sqmpi(12, "--checkpoint", "c.ckpt.gz")
        self.run_array("verify", "c.ckpt.gz", "--sample", 1)
        self.assertIn("1 of 1", (self.folder / "c-verified.result").read_text())

    def test_a_verify_that_differs(self):
        self.sqmpi(12, "--shard", "0/3", "--checkpoint", "c.ckpt.gz", rigged="lie")
        self.assertIn("unit 3 differs", self.run_array("verify", "c.ckpt.gz", "--all", code=1))
        self.assertEqual(self.requeued(), [])


class Upgrades(ArrayCase):
    """The array began by backtracking, which `auto` would not choose."""

    def begin(self, checkpoint, *arguments, code=0):
        (self.folder / SHARDS).mkdir()
        self.assertNotEqual(self.json(12)["method"], "backtrack")
        self.sqmpi(12, "--method", "backtrack", "--checkpoint", checkpoint, *arguments, code=code)

    def assert_one_method(self):
        self.assert_result()
        files = (self.folder / SHARDS).iterdir()
        self.assertEqual({self.json("status", file)["method"] for file in files}, {"backtrack"})

    def test_queued_jobs_of_the_release_follow_the_empty_checkpoint_that_it_left(self):
        self.begin(CHECKPOINT, "--max-time", "0s", code=75)
        array = self.sbatch(JOBS, CHECKPOINT, 2, 12, script=RELEASED / "shard.sbatch")
        for task in range(2):
            self.run_job(array, task=task)
        self.run_job(self.sbatch(JOBS, CHECKPOINT, 12, script=RELEASED / "merge.sbatch"))
        self.assert_one_method()

    def test_new_shards_follow_an_old_one(self):
        self.begin(f"{SHARDS}/1-of-2.ckpt.gz", "--shard", "1/2")
        self.run_array(12)
        self.assert_one_method()
