"""The job scripts on a private Slurm. test_slurm_limits.py has the trials that take minutes."""

import json
import os
import pty
import select
import subprocess

from harness import PATIENCE, SQMPI, kill_tree
from slurm.private_slurm import CPUS, JOBS, SlurmCase


class Scripts(SlurmCase):
    def test_a_warned_job_saves_and_requeues_itself(self):
        job = self.submit(RIGGED_UNITS="4")
        self.await_progress(self.checkpoint)
        self.slurm("scancel", "--batch", "--signal=USR1", job)
        self.await_that(lambda: "stopped by" in self.log(), "the job to stop")
        self.release()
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

    def test_proofs_go_through_both_scripts(self):
        self.submit()
        self.assert_finished()
        for array in (None, 2):
            self.submit(array=array, arguments=[16, "--double-check"])
            self.submit(array=array, arguments=["verify", self.checkpoint, "--sample", 6])
            self.assert_finished("sqmpi-superqueen-16-double-check.result")
            self.assertIn("6 of 6", self.result("sqmpi-superqueen-16-verified.result"))
            for file in self.folder.glob("sqmpi-superqueen-16-*.*"):
                file.unlink()
        self.assertEqual(self.log().count("confirms the first plan"), 2, self.log())

    def test_a_whole_node_in_another_folder(self):
        (self.folder / "jobs").symlink_to(JOBS)
        (self.folder / "work").mkdir()
        self.slurm(
            "sbatch", "-N1", "--exclusive", "--chdir=work", "jobs/count.sbatch", 16, "--json"
        )
        result = json.loads(self.result("work/sqmpi-superqueen-16.result"))
        self.assertEqual(result["threads"], min(CPUS, self.json(16)["threads"]))

    def test_an_interactive_shell_is_no_launcher(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command = [*self.host.enter, "srun", "--pty", "--ntasks=2", "sh"]
        shell = subprocess.Popen(command, env=self.env, stdin=theirs, stdout=theirs, stderr=theirs)
        self.addCleanup(kill_tree, shell)
        said = b""
        while not said.endswith(b"# "):  # root's prompt
            self.assertTrue(select.select([ours], [], [], PATIENCE)[0], said)
            said += os.read(ours, 4096)
        os.write(ours, f"'{SQMPI}' 16 --json -q >said 2>&1; exit\n".encode())
        result = json.loads(self.result("said"))
        self.assertEqual(result["threads"], min(2, self.json(16)["threads"]))
