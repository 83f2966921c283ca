"""Whatever is done to a checkpoint during its run, no work is lost, and "saved" is true."""

import gzip
import os
import re
import signal
import subprocess
import zlib

from harness import SANITIZED, Case, held_after, wait_until

SLOW = {"rigged": "slow", "env": {"RIGGED_SECONDS": "0.03"}}
RUN = ["16", "--threads", 1, "--save-every", "0.05s"]
NAME, RESCUED = "c.ckpt.gz", "c-rescued-1.ckpt.gz"


class Meddling(Case):
    def meddle(self, script, saves="0.05s"):
        """Runs the script in mid-run, and gives the file that is then said to hold the work."""
        self.forget_holds()
        saving = ["--checkpoint", NAME, "--save-every", saves]
        process = self.start(*RUN, *saving, "--json", **held_after(10))
        self.await_held()
        if saves != "1h":
            self.await_progress(NAME, 9)
        process.send_signal(signal.SIGSTOP)
        subprocess.run(["sh", "-ec", script, "sh", NAME], cwd=self.folder, check=True)
        process.send_signal(signal.SIGCONT)
        self.release()
        err = self.finish(process)[1]
        saved = re.search(r"; saved in (.*)", err)[1]
        self.assertEqual(self.json("status", saved)["count"], "202900")
        self.assertIn("warning", err)
        return saved

    def test_a_file_that_is_taken_away_is_written_again(self):
        scripts = ["rm $1", "mv $1 old", "gunzip $1", ": >$1", "head -c 150 $1 >x; mv x $1"]
        for index, script in enumerate(scripts):
            with self.subTest(script):
                (self.folder / NAME).unlink(missing_ok=True)
                self.assertEqual(self.meddle(script, "1h" if index % 2 else "0.05s"), NAME)

    def test_anothers_file_is_left_alone(self):
        self.sqmpi("13", "--checkpoint", "other")
        for script in ("cp other $1", "cp other x; mv x $1"):
            with self.subTest(script):
                self.assertEqual(self.meddle(script), RESCUED)
                self.assertEqual(self.files()[NAME], self.files()["other"])
                (self.folder / NAME).unlink()
                # Resuming finds the work.
                self.assert_counts(16, "--checkpoint", NAME, rigged="stall")
                for name in (NAME, RESCUED):
                    (self.folder / name).unlink()

    def test_a_change_that_keeps_the_size_and_the_time(self):
        script = (
            "cp -p $1 x; printf XY | dd of=$1 bs=1 seek=30 conv=notrunc status=none; touch -r x $1"
        )
        self.assertEqual(self.meddle(script, "1h"), RESCUED)

    def test_rescued_files_are_found_whatever_their_numbers(self):
        for index, suffix in enumerate(["-rescued-2", "-rescued-17", "-rescued-2-rescued-1"]):
            self.sqmpi("14", "--shard", f"{index}/3", "--checkpoint", f"c{suffix}.ckpt.gz")
        for other in ("c-rescued-old.ckpt.gz", "cc-rescued-1.ckpt.gz"):
            self.sqmpi("14", "--checkpoint", other, rigged="lie", code=1)
        self.assertEqual(
            self.out("14", "--checkpoint", NAME, "--dry-run", "--show", "units_left"), "0\n"
        )
        self.assert_counts(14, "--checkpoint", NAME)


class TwoJobs(Case):
    def test_both_save_though_they_share_a_default_name(self):
        jobs = [self.start(*RUN, "--save-every", "0.5s", **SLOW) for _ in range(2)]
        for job in jobs:
            err = self.finish(job, code=None)[1]
            if job.returncode != 2:
                saved = re.search(r"; saved in (.*)", err)[1]
                self.assertEqual(self.json("status", saved)["count"], "202900")
        self.assertIn(0, [job.returncode for job in jobs])

    def test_nothing_is_lost_where_locks_do_not_reach(self):
        unlocked = held_after(4, "unlocked", **SLOW["env"])
        first = self.start(*RUN, "--checkpoint", NAME, "--shard", "0/2", **unlocked)
        wait_until((self.folder / NAME).exists, "the checkpoint")
        first.send_signal(signal.SIGSTOP)
        second = self.start(*RUN, "--checkpoint", NAME, "--shard", "1/2", **unlocked)
        wait_until(lambda: b"shard=1/2" in self.sound_text(), "the second job")
        first.send_signal(signal.SIGCONT)
        self.release()
        self.assertIn("another job", self.finish(first)[1] + self.finish(second)[1])
        self.assert_counts(16, "--checkpoint", NAME, rigged="stall")

    def sound_text(self):
        try:
            return gzip.decompress(self.files()[NAME])
        except (EOFError, OSError, zlib.error):
            return b""

    def test_a_job_can_wait_for_the_lock(self):
        first = self.start(*RUN, "--checkpoint", NAME, rigged="stall")
        wait_until((self.folder / NAME).exists, "the checkpoint")
        self.assert_refused("in use", *RUN, "--checkpoint", NAME, "--wait-for-lock", "0s")
        self.assertEqual(self.out(*RUN, "--checkpoint", NAME, "--dry-run"), f"{NAME}\n")
        second = self.start(*RUN, "--checkpoint", NAME, "--wait-for-lock", "5m")
        self.assertIn(b"waiting", second.stderr.readline())
        first.kill()
        self.assertEqual(self.finish(second)[0], "202900\n")


class OddFiles(Case):
    def test_another_problems_records_survive_resuming_repair_and_merging(self):
        self.sqmpi("14", "--shard", "0/2", "--checkpoint", "c")
        self.sqmpi("13", "--checkpoint", "other")
        self.sqmpi("14", "--shard", "1/4", "--checkpoint", "more")
        other = self.files()["other"]
        (self.folder / "c").write_bytes(self.files()["c"] + b"noise" + other + b"\x1f\x8b")
        self.sqmpi("merge", "-o", "c", "more", code=75)
        self.assertIn("left alone", self.assert_counts(14, "--checkpoint", "c"))
        self.assertIn(other, self.files()["c"])

    def test_a_huge_member_takes_little_memory(self):
        self.sqmpi("14", "--checkpoint", "c")
        lines = self.text_of("c").encode().splitlines(keepends=True)
        with gzip.open(self.folder / "c", "wb", 1) as file:
            file.writelines([*lines[:-1], *[b"x" * 2**20] * 150, b"\n", lines[-1]])
        limit = [] if SANITIZED else ["prlimit", f"--data={64 << 20}"]
        self.assertEqual(self.json("status", "c", prefix=limit)["count"], "5180")

    def test_a_pipe_that_nobody_reads_does_not_outlast_a_stop(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("10", "-o", "pipe")
        self.assertEqual(process.stdout.readline(), b"4\n")
        process.terminate()
        self.assertIn("stopped by SIGTERM", self.finish(process, 75)[1])
        process = self.start("10", "-o", "pipe")
        self.assertEqual((self.folder / "pipe").read_text(), "4\n")
        self.finish(process)
