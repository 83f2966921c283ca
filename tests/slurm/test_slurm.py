"""The job scripts on a private Slurm. test_slurm_limits.py has the trials that take minutes."""

from slurm.private_slurm import JOBS, SlurmCase


class Scripts(SlurmCase):
    def test_a_warned_job_saves_and_requeues_itself(self):
        job = self.submit(unit_seconds=0.15)
        self.await_more_units(self.checkpoint)
        self.slurm("scancel", "--batch", "--signal=USR1", job)
        self.assert_finished()
        self.assertRegex(self.log(), "(?s)stopped by SIGUSR1.*Requeueing.*resuming")

    def test_arrays_and_jobs_that_cannot_work(self):
        self.submit(array="3%2")
        self.submit(array=2, arguments=["classes", 12])
        self.submit(arguments=["-n", 33])
        self.submit(arguments=["-n", 15, "--max-time", "0s"])
        self.submit(arguments=["-n", 14], RIGGED="lie")
        self.assert_finished()
        self.assertIn("fundamental 22", (self.folder / "sqmpi-superqueen-12.result").read_text())
        for cause in ("'33'", "made no progress", "finds a wrong count"):
            self.assertIn(cause, self.log())
        self.assertNotIn("Requeueing", self.log())
        for words, cause in [(["0", "--", "16"], "SHARDS"), (["2", "--", "8..9"], "a range")]:
            self.assertIn(cause, self.slurm(JOBS / "array.sh", *words, check=False))
