"""Runs under an MPI launcher."""

import os
import signal
import socket
import time

from harness import (
    SANITIZED,
    SEQUENCES,
    TESTS,
    Case,
    available_isas,
    held_after,
    kill_tree,
    published,
    ranks_of,
    together,
)

SAVED = ["-n", 14, "--checkpoint", "c"]


class Ranks(Case):
    def test_published_counts_on_every_kernel(self):
        last = 13 if SANITIZED else 15
        for ranks in (2,) if SANITIZED else (1, 2, 5):
            for piece, sequence in SEQUENCES.items():
                expected = "".join(f"{n} {published(sequence)[n]}\n" for n in range(9, last + 1))
                for isa in available_isas():
                    with self.subTest(ranks=ranks, piece=piece, isa=isa):
                        chosen = ["--piece", piece, "--isa", isa, "--no-checkpoint"]
                        self.assertEqual(self.out(f"9..{last}", *chosen, ranks=ranks), expected)

    def test_every_rank_and_thread_takes_part(self):
        result = self.json(14, ranks=3, **together(SLURM_CPUS_PER_TASK="2"))
        self.assertEqual(
            (result["ranks"], result["threads"], result["published"]), (3, 6, "agrees")
        )
        self.assertEqual(self.json("12", ranks=1)["threads"], 1)

    def test_nothing_leaks_under_the_sanitizers(self):
        theirs = f"suppressions={TESTS}/cluster/mpi-leaks.txt:print_suppressions=0"
        self.assert_counts(15, ranks=2, env={"LSAN_OPTIONS": f"{theirs}:fast_unwind_on_malloc=0"})

    def test_n_from_stdin_and_errors_appear_once(self):
        self.assertEqual(self.out(stdin="10\n", ranks=3), "4\n")
        self.assert_refused("'33'", "33", ranks=3)
        self.assertEqual(self.out("--version", ranks=3).count("sqmpi"), 1)

    def test_wide_tallies_reach_the_checkpoint_and_the_output(self):
        result = self.json("27", "--checkpoint", "c", ranks=3, rigged="empty")
        units = result["units_total"]
        self.assertEqual(int(result["count"]), (units << 100) + units * (units - 1) // 2)
        self.assertEqual(self.out("27", "--checkpoint", "c"), result["count"] + "\n")

    def test_kills_and_resumes_on_other_rank_counts(self):
        for _ in range(5):
            before = self.units_done("c")
            ranks = self.random.randint(1, 5)
            # Five such runs leave some of the 64 units undone.
            slow = held_after(12 // ranks, "slow", RIGGED_SECONDS="0.05")
            launcher = self.start(*SAVED, "--save-every", "10ms", ranks=ranks, **slow)
            self.await_progress("c", before)
            time.sleep(self.random.uniform(0, 0.2))
            kill_tree(launcher)
        self.assert_counts(14, "--checkpoint", "c", ranks=2)

    def test_signals_save_at_once(self):
        for number, rank in [
            (signal.SIGTERM, None),
            (signal.SIGINT, None),
            (signal.SIGUSR1, None),
            (signal.SIGUSR1, 2),
            (signal.SIGTERM, 1),
        ]:
            with self.subTest(signal=number, rank=rank):
                (self.folder / "c").unlink(missing_ok=True)
                self.forget_holds()
                held = held_after(2, RIGGED_TOGETHER="1")
                launcher = self.start(*SAVED, "--save-every", "1h", ranks=3, **held)
                self.await_held()  # no rank is dealt a third unit before a result is in
                os.kill(launcher.pid if rank is None else ranks_of(launcher)[rank], number)
                forwarded = rank is not None or number == signal.SIGUSR1
                self.finish(launcher, 75 if forwarded else None)
                self.assertGreater(self.units_done("c"), 0)

    def test_max_time_prints_the_command_that_resumes(self):
        out, err = self.stop_after(2, *SAVED, ranks=2)
        self.assertEqual(out, "")
        self.assertRegex(err, r"to resume, run: mpi\w+ -np? 2 \S+ -n 14 --checkpoint c")

    def test_a_stalled_rank_delays_nobody(self):
        for fault, rank in [("stall", 0), ("stall", 2), ("freeze", 1)]:
            with self.subTest(fault=fault, rank=rank):
                options = together(fault, RIGGED_RANK=str(rank), RIGGED_SECONDS="0.01")
                launcher = self.start(14, "--checkpoint", f"{fault}{rank}", ranks=3, **options)
                out, err = self.finish(launcher, code=None)
                # Only MPI_Abort ends a frozen rank, and Open MPI 4.1's mpirun may crash on that.
                endings = (0, -signal.SIGSEGV) if fault == "freeze" else (0,)
                self.assertIn(launcher.returncode, endings, err)
                self.assertIn(f"{published('A051223')[14]}\n", out)
                self.assertTrue(self.json("status", f"{fault}{rank}")["complete"])

    def test_a_miscounting_rank_is_named_and_gets_no_work(self):
        for rank in (0, 2):
            err = self.assert_counts(14, ranks=3, **together("miscount", RIGGED_RANK=str(rank)))
            self.assertRegex(err, f"rank {rank} on {socket.gethostname()}: .* miscounts")

    def test_separate_one_rank_jobs_are_refused(self):
        mistaken = {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}
        self.assert_refused("started 4 processes, but MPI sees 1", "12", env=mistaken, code=71)
        self.assert_counts(12, env={"SLURM_NTASKS": "4", "SLURM_PROCID": "0"})
