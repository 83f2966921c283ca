"""A thousand kills at random moments, with the checkpoint deleted or replaced before some."""

import contextlib
import os
import re
import signal
import time
import zlib

from harness import SUPERQUEENS, Case, descendants, is_alive, published, ranks_of, wait_until

NAME = "c.ckpt.gz"
COMMAND = ["-n", 18, "--checkpoint", NAME, "--save-every", "5ms"]
UNITS = 256


def whole_members(data):
    """The text of a file's gzip members, up to the first that is torn."""
    with contextlib.suppress(zlib.error):
        while data:
            member = zlib.decompressobj(31)
            text, data = member.decompress(data), member.unused_data
            if member.eof:
                yield text.decode()


class Kills(Case):
    def saved_units(self):
        """Read without the program, from the checkpoint and any that a run has saved beside it."""
        units = set()
        for path in self.folder.glob("c*.ckpt.gz"):
            with contextlib.suppress(FileNotFoundError):
                text = "".join(whole_members(path.read_bytes()))
                units |= set(re.findall(r"^unit (\d+) ", text, re.M))
        return units

    def kill_until(self, wanted, run_and_kill):
        """`run_and_kill` gives the process, and whether it was still going when it was killed."""
        count, digest = published(SUPERQUEENS)[18], self.json("18")["digest"]
        kills = finished = 0
        self.saved = set()
        while kills < wanted:
            process, killed = run_and_kill(kills)
            kills += killed
            self.assertIn(self.finish(process, code=None)[0], ("", f"{count}\n"))
            self.assertLessEqual(self.saved, self.saved_units())
            self.saved = self.saved_units()
            self.assertEqual(self.json(*COMMAND, "--dry-run")["units_done"], len(self.saved))
            if len(self.saved) == UNITS:
                result = self.json(*COMMAND, rigged="stall")
                self.assertEqual((int(result["count"]), result["digest"]), (count, digest))
                for path in self.folder.iterdir():
                    path.unlink()
                finished, self.saved = finished + 1, set()
        self.assertGreater(finished, 0)
        self.assert_counts(18, *COMMAND[2:], ranks=2)

    def await_save(self, process):
        wait_until(lambda: process.poll() is not None or self.saved_units() > self.saved, "a save")

    def kill_a_rank(self, turn):
        ranks = self.random.randint(2, 4)
        slow = {"rigged": "slow", "env": {"RIGGED_SECONDS": "0.06"}}
        launcher = self.start(*COMMAND, ranks=ranks, **slow)
        wait_until(lambda: launcher.poll() is not None or len(ranks_of(launcher)) == ranks, "ranks")
        family, by_rank = descendants(launcher.pid), ranks_of(launcher)
        if turn % 4 == 3:  # a slow machine would otherwise be killed in start-up every time
            self.await_save(launcher)
        time.sleep(self.random.uniform(0, 0.9))
        if launcher.poll() is not None:
            return launcher, False
        victims = [by_rank[0], by_rank[self.random.randrange(1, ranks)], launcher.pid]
        with contextlib.suppress(ProcessLookupError):
            os.kill(victims[turn % 3], signal.SIGKILL)
        try:
            wait_until(lambda: not any(map(is_alive, family)), "the other ranks to end")
        finally:
            for pid in filter(is_alive, family):
                os.kill(pid, signal.SIGKILL)
        return launcher, True

    def meddle(self, how):
        path, other = self.folder / NAME, self.folder / "other"
        data = path.read_bytes()
        if how == "delete":
            path.unlink()
        elif how == "rename":
            path.rename(other)
        elif how == "cut":
            os.truncate(path, self.random.randrange(len(data)))
        else:  # an earlier copy; or one with its header and another member, which is not the run's
            header = data[: len(data) - len(self.after_first_member(data))]
            other.write_bytes(header if how == "earlier" else header + header)
            other.rename(path)

    @staticmethod
    def after_first_member(data):
        member = zlib.decompressobj(31)
        member.decompress(data)
        return member.unused_data

    def meddle_and_kill(self, turn):
        slow = {"rigged": "slow", "env": {"RIGGED_SECONDS": "0.01"}}
        process = self.start(*COMMAND, "--threads", 2, **slow)
        # With few units left the run may end, and a file that is deleted after that is just gone.
        if turn % 2 and len(self.saved) < UNITS * 3 // 4:
            wait_until(lambda: self.saved_units() > self.saved, "a save", pause=0.005)
            process.send_signal(signal.SIGSTOP)
            self.saved = self.saved_units()
            if len(self.saved) < UNITS - 8:
                self.meddle(self.random.choice(["delete", "rename", "cut", "earlier", "foreign"]))
            process.send_signal(signal.SIGCONT)
            wait_until(lambda: self.saved_units() >= self.saved, "the next save", pause=0.005)
        time.sleep(self.random.uniform(0, 0.1))
        going = process.poll() is None
        process.kill()
        return process, going

    def test_ranks_and_launchers_are_killed(self):
        self.kill_until(200, self.kill_a_rank)

    def test_a_lone_process_is_killed_and_its_file_taken_away(self):
        self.kill_until(800, self.meddle_and_kill)
