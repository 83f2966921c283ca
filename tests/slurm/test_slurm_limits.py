"""Each job script meets a real time limit, a requeue that it did not ask for, and an scancel."""

from slurm.private_slurm import CPUS, SlurmCase

# Slurm's shortest limit is a minute, and it looks at the clock every half minute.
LIMIT = ["--time=1", "--signal=B:USR1@45"]


class Limits(SlurmCase):
    def endure(self, checkpoint, **how):
        self.submit(*LIMIT, unit_seconds=4, **how)
        self.await_that(lambda: "Requeueing" in self.log(), "the time limit")
        self.await_more_units(checkpoint)
        self.slurm("sbatch", "-p", "urgent", f"--ntasks={CPUS}", "-o", "/dev/null", "--wrap=true")
        self.await_that(lambda: "PREEMPTION" in self.log(), "the preemption")
        self.await_that(lambda: not self.slurm("squeue", "-hp", "urgent"), "the urgent job")
        self.await_more_units(checkpoint)
        self.cancel_all()
        self.assertFalse(self.json("status", checkpoint)["complete"])
        self.submit(**how)
        self.assert_finished()
        self.assertTrue(self.json("status", self.checkpoint)["complete"])

    def test_one_job_under_srun(self):
        self.endure(self.checkpoint, SQMPI_LAUNCHER="srun --mpi=pmix")

    def test_one_job_under_mpirun(self):
        self.endure(self.checkpoint, SQMPI_LAUNCHER="mpirun")

    def test_an_array(self):
        self.endure("sqmpi-superqueen-16-shards/0-of-2.ckpt.gz", array=2)

    def test_a_merge_waits_for_shards_that_requeue_themselves(self):
        self.submit(*LIMIT, unit_seconds=2, array=2)
        self.assert_finished()
        self.assertIn("Requeueing", self.log())
