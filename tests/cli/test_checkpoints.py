"""Saving, stopping and resuming."""

import gzip
import json
import os
import re
import shlex
import signal
import subprocess
import time

from harness import ENVIRONMENT, SANITIZED, Case, available_isas, held_after, kill_tree

LONG = ["-n", 22, "--threads", 1, "--checkpoint", "c", "--save-every", "0.05s"]
DEFAULT = "sqmpi-superqueen-16.ckpt.gz"

# Root may write anywhere, unless it gives that right up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


class Stopping(Case):
    def test_signals_save_and_stop(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
            before = self.units_done("c")
            process = self.start(*LONG, **held_after(8))
            self.await_progress("c", before)
            process.send_signal(number)
            process.send_signal(number)
            out, err = self.finish(process, 75)
            self.assertEqual(out, "")
            self.assertIn(f"stopped by {number.name} with {self.units_done('c')} of", err)

    def test_a_stop_does_not_wait_for_a_long_unit(self):
        arguments = ["-n", 26, "--method", "backtrack", "--max-time", "0.3s", "--no-checkpoint"]
        self.assertIn("not saved", self.finish(self.start(*arguments), 75)[1])

    def test_the_printed_command_resumes(self):
        name = "it's $(a) `b`; c.gz"
        _, err = self.sqmpi("--checkpoint", name, "--max-time", "0s", stdin="16", code=75)
        command = re.search(r"to resume, run: (.*)", err)[1]
        self.assertEqual(shlex.split(command)[1:], ["--checkpoint", name, "--max-time", "0s", "16"])
        shell = ["sh", "-c", command + " --max-time 1h"]
        done = subprocess.run(
            shell, cwd=self.folder, env=ENVIRONMENT, capture_output=True, check=True
        )
        self.assertEqual((done.stdout, list(self.files())), (b"202900\n", [name]))

    def stopped_after(self, units):
        return json.loads(self.stop_after(units, "16", "--json")[0])

    def test_the_default_checkpoint_resumes(self):
        first = self.stopped_after(5)
        self.assertEqual((first["complete"], "count" in first), (False, False))
        self.assertEqual(self.units_done(DEFAULT), first["units_done"])
        second = self.stopped_after(7)
        self.assertEqual((first["units_done"], second["units_done"]), (5, 12))
        self.assertEqual(self.text_of(DEFAULT).count("\nunit "), second["units_done"])
        before = self.files()
        self.assertEqual(
            self.json("16", "--no-checkpoint", "--max-time", "0s", code=75)["units_done"], 0
        )
        self.assertEqual(self.files(), before)

    def test_kills_at_random_moments(self):
        n = 18 if SANITIZED else 19
        for kills in range(12):
            variety = [
                "--threads",
                self.random.randint(1, 3),
                "--isa",
                self.random.choice(available_isas()),
            ]
            process = self.start("-n", n, "--checkpoint", "c", "--save-every", "5ms", *variety)
            if kills == 3:  # a slow machine would otherwise be killed in start-up every time
                self.await_progress("c")
            time.sleep(self.random.uniform(0, 0.25))
            kill_tree(process)
        self.assertGreater(self.units_done("c"), 0)
        self.assert_counts(n, "--checkpoint", "c")

    def test_status_reads_a_live_checkpoint_that_others_may_not_use(self):
        process = self.start(*LONG, **held_after(24))
        self.await_progress("c", 23)
        status = self.json("status", "c")
        self.assertTrue(status["running"])
        self.assertAlmostEqual(int(status["projected_count"]) / 34092182276, 1, delta=0.5)
        self.assertRegex(
            self.out("status", "c"), r"(?s)22 superqueens.*running.*time left.*projected"
        )
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        self.assert_refused("in use", *LONG)

    def test_running_out_of_memory_keeps_the_work(self):
        arguments = ["-n", 16, "--checkpoint", "c", "--threads", 1]
        self.assertIn("out of memory", self.sqmpi(*arguments, rigged="starve", code=71)[1])
        self.assertEqual(self.units_done("c"), 20)
        self.assert_counts(16, "--checkpoint", "c")


class Files(Case):
    def saved_in_parts(self):
        for index in range(4):
            self.sqmpi("14", "--shard", f"{index}/4", "--checkpoint", "c")
        return (self.folder / "c").read_bytes()

    def test_a_finished_checkpoint_reprints_without_counting(self):
        self.saved_in_parts()
        before = self.files()
        self.assert_counts(14, "--checkpoint", "c", rigged="stall")
        (self.folder / "c").chmod(0o444)
        self.assert_counts(14, "--checkpoint", "c", prefix=UNPRIVILEGED)
        self.assertEqual(self.files(), before)
        self.assertIn("count       5180\n", self.out("status", "c"))

    def test_damage_is_repaired(self):
        whole = self.saved_in_parts()
        for trial in range(16):
            at = self.random.randrange(200, len(whole))
            spoilt = whole[:at] if trial % 2 else whole[:at] + b"\x55" * 30 + whole[at + 1 :]
            (self.folder / "c").write_bytes(spoilt)
            self.assert_counts(14, "--checkpoint", "c")
            self.assertEqual(self.text_of("c").count("\nunit "), 64)
            self.assertEqual(list(self.files()), ["c"])
        (self.folder / "c").write_bytes(whole[:-3])
        self.assertIn("warning", self.assert_counts(14, "--checkpoint", "c"))

    def test_an_empty_file_is_a_fresh_start_and_links_are_followed(self):
        (self.folder / "real").touch(0o600)
        (self.folder / "c").symlink_to("real")
        self.assert_counts(12, "--checkpoint", "c")
        self.assertTrue((self.folder / "c").is_symlink())
        self.assertEqual((self.folder / "real").stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.json("status", "real")["count"], "156")

    def test_wrong_files_are_refused_untouched(self):
        whole = self.saved_in_parts()
        text = self.text_of("c")
        resume = ["14", "--checkpoint", "c"]
        (self.folder / "c").write_bytes(whole[:-3])
        self.assert_refused("another problem", "15", "--checkpoint", "c")
        self.assert_refused("another problem", *resume, "--piece", "queen")
        self.assert_refused("halves method", *resume, "--method", "backtrack")
        self.assert_refused("overwrite", "10", "-o", "c")
        for cause, content in [
            ("not an sqmpi checkpoint", b"my thesis\n"),
            ("not an sqmpi checkpoint", gzip.compress(b"my thesis, compressed\n")),
            ("header is damaged", whole[:40]),
            ("gzip it again", text.encode()),
            ("newer sqmpi", gzip.compress(text.replace("checkpoint 2", "checkpoint 3").encode())),
            ("does not know", gzip.compress(text.replace("version=1", "version=9").encode())),
        ]:
            (self.folder / "c").write_bytes(content)
            self.assert_refused(cause, *resume)
            self.assert_refused(cause, "status", "c")
        os.mkfifo(self.folder / "pipe")
        for name in (".", "pipe", "/dev/null"):
            self.assert_refused("not a regular file", "14", "--checkpoint", name)

    def test_the_checkpoint_chooses_the_method(self):
        self.sqmpi("13", "--method", "backtrack", "--shard", "0/2", "--checkpoint", "c")
        result = self.json("13", "--checkpoint", "c")
        self.assertEqual((result["method"], result["count"]), ("backtrack", "1876"))

    def test_a_unit_recorded_twice(self):
        whole = self.saved_in_parts()
        (self.folder / "c").write_bytes(whole + whole)
        self.assertNotIn("warning", self.assert_counts(14, "--checkpoint", "c"))
        self.rewrite("c", self.text_of("c") + "unit 17 999999 0.000001\n")
        self.assertIn("unit 17", self.sqmpi("status", "c", code=1)[1])
        self.assertIn("unit 17 is settled", self.assert_counts(14, "--checkpoint", "c"))

    def test_an_unwritable_checkpoint(self):
        self.assert_refused("No such file", "24", "--checkpoint", "missing/c", code=74)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        self.assert_refused("Permission", "24", "--checkpoint", "c", prefix=UNPRIVILEGED, code=74)
        err = self.assert_counts(17, "--save-every", "1ms", prefix=UNPRIVILEGED)
        self.assertEqual(err.count("going on without saving"), 1)

    def test_a_failed_write_keeps_what_was_saved(self):
        arguments = ["18", "--checkpoint", "c", "--save-every", "10ms", "--threads", 1]
        process = self.start(*arguments, prefix=["prlimit", "--fsize=1200"], **held_after(2))
        self.await_progress("c")
        self.release()
        out, err = self.finish(process, 74)
        self.assertEqual(out, "")
        self.assertIn("File too large", err)
        self.assertIn("\nunit ", self.text_of("c"))
        self.assert_counts(18, "--checkpoint", "c")

    def test_closed_streams_do_not_spill_into_the_checkpoint(self):
        self.sqmpi("14", "--checkpoint", "c", prefix=["sh", "-c", 'exec "$@" <&- 2>&-', "sh"])
        self.assertEqual(self.text_of("c").count("\nunit "), 64)
