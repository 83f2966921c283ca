"""Ranks are killed under Open MPI 5's ULFM."""

import json
import os
import signal
import subprocess

from harness import ENVIRONMENT, SUPERQUEENS, is_alive, kill_tree, published, ranks_of, wait_until
from slow.toolchains import ToolchainCase

KILLS = 50
COUNT = ["-n", 16, "--checkpoint", "c", "--save-every", "10ms", "--json"]
UNITS = 64


class DeadRanks(ToolchainCase):
    def setUp(self):
        super().setUp()
        prefix, build = self.build_on("openmpi5")
        self.launch = [prefix / "bin" / "mpirun", "--with-ft", "ulfm", "-np"]
        self.program = build / "tests" / "sqmpi-rigged"

    def start_job(self, ranks, *arguments):
        """Its units sleep, so that ranks die at work, and it cannot end until it is released."""
        self.forget_holds()
        env = {**ENVIRONMENT, "RIGGED": "slow", "RIGGED_SECONDS": "0.1", "RIGGED_UNITS": "15"}
        command = list(map(str, [*self.launch, ranks, self.program, *arguments]))
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        job = subprocess.Popen(command, cwd=self.folder, env=env, **pipes)
        self.addCleanup(lambda: job.returncode is not None or kill_tree(job))
        return job

    def await_units(self, job, units, checkpoint="c"):
        """Gives the ranks."""

        def far_enough():
            self.assertIsNone(job.poll(), "the job has ended")
            exists = (self.folder / checkpoint).exists()
            return exists and (not units or self.units_done(checkpoint) >= units)

        wait_until(far_enough, f"{units} units", pause=0.05 if units else 0.01)
        return ranks_of(job)

    def test_the_same_job_reaches_the_exact_count(self):
        digest = self.json(16)["digest"]
        for kill in range(KILLS):
            with self.subTest(kill=kill):
                (self.folder / "c").unlink(missing_ok=True)
                size = self.random.randint(2, 4)
                job = self.start_job(size, *COUNT, *self.random.choice([[], ["--audit", "20%"]]))
                victim = self.random.randrange(1, size)
                # Half die at the start, when the others' first messages race with the news.
                ranks = self.await_units(job, kill % 2 * self.random.randrange(UNITS // 4))
                os.kill(ranks[victim], signal.SIGKILL)
                said = self.await_message(job, f"rank {victim} has died")
                self.release()
                out, err = self.finish(job)
                self.assertEqual((said + err).count("warning"), 1, said + err)
                result = json.loads(out)
                self.assertEqual(int(result["count"]), published(SUPERQUEENS)[16])
                self.assertEqual(result["digest"], digest)

    def test_a_range_goes_on_without_every_worker(self):
        job = self.start_job(3, "12..13", "--save-every", "10ms")
        ranks = self.await_units(job, 1, "sqmpi-superqueen-12.ckpt.gz")
        for rank in (1, 2):
            os.kill(ranks[rank], signal.SIGKILL)
        self.release()
        out, err = self.finish(job)
        self.assertEqual(out, "12 156\n13 1876\n")
        self.assertEqual(err.count("rank 2 has died"), 2)

    def test_a_job_that_lost_a_worker_still_stops_on_a_signal(self):
        job = self.start_job(3, *COUNT)
        os.kill(self.await_units(job, 1)[2], signal.SIGKILL)
        self.await_units(job, 12)
        job.send_signal(signal.SIGUSR1)
        self.assertIn("stopped by SIGUSR1", self.finish(job, code=None)[1])

    def test_workers_quit_when_the_master_is_killed(self):
        job = self.start_job(3, *COUNT)
        ranks = self.await_units(job, 1)
        os.kill(ranks[0], signal.SIGKILL)
        out, err = self.finish(job, code=None)
        self.assertEqual((out, "rank 0 has died" in err), ("", True), err)
        self.assertNotEqual(job.returncode, 0)
        wait_until(lambda: not any(map(is_alive, ranks.values())), "the workers to end")
