"""Ranks that fail, wait, or lose their master, on any MPI. tests/slow kills them under ULFM."""

import os
import signal
import time
from pathlib import Path

from harness import Case, is_alive, ranks_of, wait_until


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Survival(Case):
    def start_saving(self, ranks, rigged, **env):
        """Gives the launcher and its ranks, once rank 0 is at work."""
        command = ["12", "--checkpoint", "c", "--save-every", "10ms"]
        launcher = self.start(*command, ranks=ranks, rigged=rigged, env=env)
        wait_until((self.folder / "c").exists, "the checkpoint")
        return launcher, ranks_of(launcher)

    def test_a_rank_out_of_memory_is_retired(self):
        for rank in (0, 1):
            env = {"RIGGED_RANK": str(rank), "RIGGED_SECONDS": "0.02"}
            err = self.assert_counts(12, ranks=2, rigged="starve", env=env)
            self.assertRegex(err, f"rank {rank} on .*: out of memory.* gets no more work")

    def test_the_run_ends_when_every_rank_is(self):
        err = self.sqmpi(12, "--checkpoint", "c", ranks=2, rigged="starve", code=71)[1]
        self.assertEqual(err.count("out of memory"), 2)
        self.assertGreater(self.units_done("c"), 0)

    def test_workers_wait_without_spinning_and_quit_when_the_master_is_silent(self):
        launcher, ranks = self.start_saving(2, "stall", SQMPI_MASTER_TIMEOUT="2")
        time.sleep(0.5)
        before = {pid: cpu_seconds(pid) for pid in ranks.values()}
        time.sleep(2.5)  # longer than the timeout: only the master's pulses keep the worker
        for pid, seconds in before.items():
            self.assertLess(cpu_seconds(pid) - seconds, 0.25)
        self.assertIsNone(launcher.poll())
        os.kill(ranks[0], signal.SIGSTOP)
        self.assertIn("rank 0 has been silent", self.finish(launcher, code=None, seconds=60)[1])
        self.assertNotEqual(launcher.returncode, 0)
        wait_until(lambda: not any(map(is_alive, ranks.values())), "the ranks to end")

    def test_a_retired_worker_quits_too(self):
        env = {"RIGGED_RANK": "1", "RIGGED_SECONDS": "60", "SQMPI_MASTER_TIMEOUT": "1"}
        launcher, ranks = self.start_saving(2, "miscount", **env)
        self.assertIn(b"miscounts", next(line for line in launcher.stderr if b"rank 1" in line))
        time.sleep(0.5)
        os.kill(ranks[0], signal.SIGSTOP)
        self.assertIn("rank 0 has been silent", self.finish(launcher, code=None, seconds=60)[1])
