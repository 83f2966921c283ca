"""Ranks that fail, wait, or lose their master, on any MPI. tests/slow kills them under ULFM."""

import os
import re
import signal
import time
from pathlib import Path

from harness import Case, cpu_seconds, held_after, is_alive, ranks_of, wait_until


def await_naps(pid):
    """Waits until a rank's main thread has been round its loop, and slept, several more times."""

    def naps():
        status = Path(f"/proc/{pid}/status").read_text()
        return int(re.search(r"(?m)^voluntary_ctxt_switches:\s*(\d+)", status)[1])

    enough = naps() + 20
    wait_until(lambda: naps() >= enough, "a rank to nap")


class Survival(Case):
    def start_saving(self, ranks, rigged, **env):
        """Gives the launcher and its ranks, once rank 0 is at work."""
        command = ["12", "--checkpoint", "c", "--save-every", "10ms"]
        launcher = self.start(*command, ranks=ranks, rigged=rigged, env=env)
        wait_until((self.folder / "c").exists, "the checkpoint")
        return launcher, ranks_of(launcher)

    def test_a_rank_out_of_memory_is_retired(self):
        for rank in (0, 1):
            self.forget_holds()
            launcher = self.start(12, ranks=2, **held_after(0, "starve", RIGGED_RANK=str(rank)))
            err = self.await_message(launcher, "out of memory")
            self.release()
            self.assertEqual(self.finish(launcher)[0], "156\n")
            self.assertRegex(err, f"rank {rank} on .*: out of memory.* gets no more work")

    def test_the_run_ends_when_every_rank_is(self):
        err = self.sqmpi(12, "--checkpoint", "c", ranks=2, rigged="starve", code=71)[1]
        self.assertEqual(err.count("out of memory"), 2)
        self.assertGreater(self.units_done("c"), 0)

    def test_workers_wait_without_spinning_and_quit_when_the_master_is_silent(self):
        launcher, ranks = self.start_saving(2, "none", RIGGED_UNITS="0", SQMPI_MASTER_TIMEOUT="2")
        for rank in ranks:
            self.await_held(rank)
        before = {pid: cpu_seconds(pid) for pid in ranks.values()}
        time.sleep(2.5)  # longer than the timeout: only the master's pulses keep the worker
        for pid, seconds in before.items():
            self.assertLess(cpu_seconds(pid) - seconds, 0.25)
            await_naps(pid)  # on a busy machine, even a rank that spins gets little time
        self.assertIsNone(launcher.poll())
        os.kill(ranks[0], signal.SIGSTOP)
        self.assertIn("rank 0 has been silent", self.finish(launcher, code=None)[1])
        self.assertNotEqual(launcher.returncode, 0)
        wait_until(lambda: not any(map(is_alive, ranks.values())), "the ranks to end")

    def test_a_retired_worker_quits_too(self):
        env = {"RIGGED_RANK": "1", "RIGGED_UNITS": "0", "SQMPI_MASTER_TIMEOUT": "2"}
        launcher, ranks = self.start_saving(2, "miscount", **env)
        self.assertIn("miscounts", self.await_message(launcher, "rank 1"))
        time.sleep(0.5)  # a pulse is due by then
        await_naps(ranks[0])
        os.kill(ranks[0], signal.SIGSTOP)
        self.assertIn("rank 0 has been silent", self.finish(launcher, code=None)[1])
