"""Two hundred kills at random moments."""

import contextlib
import os
import signal
import time

from harness import SUPERQUEENS, Case, descendants, is_alive, published, ranks_of, wait_until

COMMAND = ["-n", 18, "--checkpoint", "c", "--save-every", "5ms"]


class Kills(Case):
    def kill_one(self, launcher, ranks, victim):
        """Whether the run was still going."""
        wait_until(lambda: launcher.poll() is not None or len(ranks_of(launcher)) == ranks, "ranks")
        family, by_rank = descendants(launcher.pid), ranks_of(launcher)
        time.sleep(self.random.uniform(0, 0.9))
        if launcher.poll() is not None:
            return False
        rank = {"master": 0, "worker": self.random.randrange(1, ranks)}.get(victim)
        with contextlib.suppress(ProcessLookupError):
            os.kill(launcher.pid if rank is None else by_rank[rank], signal.SIGKILL)
        try:
            wait_until(lambda: not any(map(is_alive, family)), "the other ranks to end")
        finally:
            for pid in filter(is_alive, family):
                os.kill(pid, signal.SIGKILL)
        return True

    def test_no_wrong_count_and_no_unreadable_checkpoint(self):
        count, digest = published(SUPERQUEENS)[18], self.json("18")["digest"]
        kills = finished = saved = 0
        while kills < 200:
            ranks = self.random.randint(2, 4)
            slow = {"rigged": "slow", "env": {"RIGGED_SECONDS": "0.06"}}
            launcher = self.start(*COMMAND, ranks=ranks, **slow)
            kills += self.kill_one(launcher, ranks, ("master", "worker", "launcher")[kills % 3])
            self.assertIn(self.finish(launcher, code=None)[0], ("", f"{count}\n"))
            self.assertGreaterEqual(self.units_done("c"), saved)
            saved = self.units_done("c")
            if saved == 256:
                result = self.json(*COMMAND)
                self.assertEqual((int(result["count"]), result["digest"]), (count, digest))
                (self.folder / "c").unlink()
                finished, saved = finished + 1, 0
        self.assertGreater(finished, 0)
        self.assert_counts(18, *COMMAND[2:], ranks=2)
