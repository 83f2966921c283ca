"""jobs/count.sbatch, with stand-ins for Slurm."""

import fcntl
import os
import re
import shutil
import signal

from harness import MPIRUN, TESTS, descendants
from jobs.stand_in_site import (
    CHECKPOINT,
    COUNT,
    HELD,
    INTEL_MPI,
    JOBS,
    MPICH,
    OPEN_MPI_4,
    OPEN_MPI_5,
    RESULT,
    TIMED,
    SiteCase,
)


class Launching(SiteCase):
    def launch_of(self, launcher, *options, **env):
        """Runs a job to its result, and gives the launcher's options and environment."""
        before = len(self.calls(launcher))
        self.run_job(self.sbatch(*COUNT, options=options, **env))
        self.assert_result()
        (self.folder / CHECKPOINT).unlink()
        (call,) = self.calls(launcher)[before:]
        return " ".join(call.words[: call.words.index(str(self.program))]), call.env

    def test_real_ranks_count(self):
        self.answer(real_ranks=shutil.which(MPIRUN))
        # MPI's own leaks would fail it under the sanitizers.
        self.run_job(self.sbatch(*COUNT, options=["--ntasks=2"]), LSAN_OPTIONS="detect_leaks=0")
        self.assert_result()
        self.assertIn(" ranks=2 ", self.text_of(CHECKPOINT))

    def test_the_launcher_suits_the_mpi(self):
        unbound = "-np 4 --map-by node --bind-to none"
        for mpi, plugins, launcher, expected in [
            (OPEN_MPI_4, "pmi2 pmix", "srun", "--mpi=pmix --ntasks=4"),
            (OPEN_MPI_4, "pmi2", "mpirun", unbound),
            (OPEN_MPI_5, "pmi2 pmix", "mpirun", f"{unbound} --with-ft ulfm"),
            (MPICH, "pmi2 pmix", "srun", "--mpi=pmi2 --ntasks=4 --kill-on-bad-exit"),
            (MPICH, "pmix", "mpirun", "-np 4"),
        ]:
            with self.subTest(mpi=mpi, plugins=plugins):
                self.build_with(mpi)
                self.answer(plugins=plugins)
                options, env = self.launch_of(launcher, "--ntasks=4")
                self.assertEqual(options, expected)
                self.assertNotIn("SLURM_NO_KILL", env)  # no MPI outlives a node
        self.assertEqual(self.launch_of("srun", SQMPI_LAUNCHER="srun --mpi=x")[0], "--mpi=x")

    def test_whole_nodes_are_not_cut_to_one_cpu(self):
        options, env = self.launch_of("srun", "--nodes=4", "--exclusive")
        self.assertEqual(options, "--mpi=pmix --ntasks=4 --cpu-bind=none")
        self.assertNotIn("SRUN_CPUS_PER_TASK", env)
        _, env = self.launch_of("srun", "--ntasks=2", "--cpus-per-task=3")
        self.assertEqual(env["SRUN_CPUS_PER_TASK"], "3")

    def test_the_step_that_submitted_it_leaves_no_trace(self):
        stale = ["PMI_SIZE", "PMI_RANK", "PMI_FD", "PMIX_RANK", "SLURM_STEP_ID", "SLURM_PTY_PORT"]
        _, env = self.launch_of("srun", PMIX_MCA_gds="hash", **dict.fromkeys(stale, "3"))
        self.assertEqual(set(env) & {*stale, "PMIX_MCA_gds"}, {"PMIX_MCA_gds"})

    def test_an_interactive_shells_tasks_and_cpus_are_not_the_jobs(self):
        shell = {
            "SLURM_STEP_NUM_TASKS": 1,
            "SLURM_NTASKS": 1,
            "SLURM_NPROCS": 1,
            "SLURM_NTASKS_PER_NODE": 1,
            "SLURM_CPUS_PER_TASK": 5,
            "SRUN_CPUS_PER_TASK": 5,
            "SLURM_CPU_BIND": "quiet,mask_cpu:0x1F",
            "SLURM_CPU_BIND_LIST": "0x1F",
        }
        for asked, expected, cpus in [
            (["--nodes=4", "--exclusive"], "--ntasks=4 --cpu-bind=none", None),
            (["--nodes=2", "--ntasks=8"], "--ntasks=8", None),
            (["--nodes=2", "--ntasks-per-node=3"], "--ntasks=6 --cpu-bind=none", None),
            (["--ntasks=2", "--cpus-per-task=3"], "--ntasks=2", "3"),
        ]:
            with self.subTest(asked):
                options, env = self.launch_of("srun", *asked, **shell)
                self.assertEqual(options, f"--mpi=pmix {expected}")
                self.assertEqual(env.get("SLURM_CPUS_PER_TASK"), cpus)
                self.assertEqual(env.get("SRUN_CPUS_PER_TASK"), cpus)
                self.assertFalse([key for key in env if "CPU_BIND" in key or "NPROCS" in key])

    def test_mpiruns_daemons_are_not_confined_to_one_tasks_cpus(self):
        asked = ["--ntasks=4", "--cpus-per-task=3"]
        _, env = self.launch_of("mpirun", *asked, SQMPI_LAUNCHER="mpirun")
        self.assertNotIn("SRUN_CPUS_PER_TASK", env)
        self.build_with(OPEN_MPI_5)
        _, env = self.launch_of("mpirun", *asked, SRUN_CPUS_PER_TASK=3)
        self.assertEqual((env["SLURM_CPUS_PER_TASK"], "SRUN_CPUS_PER_TASK" in env), ("3", False))

    def test_intel_mpi_gets_slurms_library_or_its_own_launcher(self):
        self.build_with(INTEL_MPI)
        self.assertEqual(self.launch_of("mpirun", "--ntasks=4")[0], "-np 4")
        library = self.site / "lib64" / "libpmi2.so"
        library.parent.mkdir()
        library.touch()
        for how in ({}, {"SQMPI_LAUNCHER": "srun --mpi=pmi2"}):
            found = self.launch_of("srun", "--ntasks=4", **how)[1]["I_MPI_PMI_LIBRARY"]
            self.assertTrue(library.samefile(found))
        _, env = self.launch_of("srun", "--ntasks=4", I_MPI_PMI_LIBRARY="/theirs")
        self.assertEqual(env["I_MPI_PMI_LIBRARY"], "/theirs")
        self.assertNotIn("I_MPI_PMI_LIBRARY", self.launch_of("mpirun", SQMPI_LAUNCHER="mpirun")[1])


class Surroundings(SiteCase):
    def test_another_folder(self):
        (self.folder / "my jobs").symlink_to(JOBS)
        work, script = self.folder / "work", "my jobs/count.sbatch"
        job = self.sbatch(*COUNT, options=["--chdir=work"], script=script, SQMPI="site/sqmpi")
        for command in (script, f"{script} -n 12", work / script, self.folder / script):
            with self.subTest(command=command):
                work.mkdir()
                self.run_job(job, command=command)
                self.assert_result(f"work/{RESULT}")
                shutil.rmtree(work)

    def test_a_copy_of_the_script(self):
        copy = shutil.copy(JOBS / "count.sbatch", self.folder / "mine.sh")
        self.assertIn("set SQMPI_JOBS", self.run_job(self.sbatch(*COUNT, script=copy), code=2))
        self.run_job(self.sbatch(f"SQMPI_JOBS={JOBS}", *COUNT, script=copy))
        self.assert_result()

    def test_modules_with_no_exported_variable_or_function(self):
        (self.site / "init").mkdir()
        (self.site / "init" / "bash").write_text('module() { export LOADED="$*$NOT_SET"; }')
        settings = [f"SQMPI={self.program}", "SQMPI_MODULES=gcc/13 openmpi"]
        job = self.sbatch(*settings, *COUNT, options=["--export=NONE"])
        self.assertRegex(self.run_job(job, code=2), "Cannot load.* gcc/13 openmpi")
        self.run_job(job, MODULESHOME=self.site)
        self.assert_result()
        env = self.calls("srun")[0].env
        self.assertEqual((env["LOADED"], env["SLURM_EXPORT_ENV"]), ("load gcc/13 openmpi", "ALL"))

    def test_bad_arguments_start_no_rank_and_leave_no_file(self):
        for cause, arguments in [
            ("'99'", ["-n", 99]),
            ("not a range", ["8..9"]),
            ("a checkpoint to save it in", ["12", "--no-checkpoint"]),
            ("Cannot find the sqmpi program at nowhere", ["SQMPI=nowhere", "12"]),
        ]:
            self.assertIn(cause, self.run_job(self.sbatch(*arguments), code=2))
        self.assertEqual((self.calls("srun"), self.files()), ([], {}))

    def test_a_job_that_the_release_queued(self):
        script = TESTS / "jobs" / "released" / "count.sbatch"
        self.run_job(self.sbatch(*COUNT, script=script, SQMPI_JOBS=JOBS))
        self.assert_result()


class Requeueing(SiteCase):
    def test_a_warned_job_saves_requeues_itself_and_resumes(self):
        job = self.sbatch(*COUNT)
        self.assertIn("stopped by SIGUSR1", self.interrupt(self.start_job(job, **HELD)))
        self.assertIn("resuming", self.run_job(job, SLURM_RESTART_COUNT=1))
        self.assert_result()
        self.assertEqual(self.requeued(), [str(job.number)])

    def test_a_warning_reaches_the_ranks_behind_a_launcher_that_is_a_script(self):
        wrapper = self.site / "bin" / "mpirun.intel"
        wrapper.write_text('#!/bin/sh\nmpirun "$@"\nexit $?\n')  # as Intel's does, with no exec
        wrapper.chmod(0o755)
        job = self.sbatch(*COUNT, SQMPI_LAUNCHER=wrapper)
        self.assertIn("stopped by SIGUSR1", self.interrupt(self.start_job(job, **HELD)))
        self.assertFalse(self.json("status", CHECKPOINT)["running"])
        self.assertEqual(self.requeued(), [str(job.number)])

    def test_a_killed_rank_is_requeued(self):
        process = self.start_job(self.sbatch(*COUNT), **HELD)
        self.await_progress(CHECKPOINT)
        os.kill(descendants(process.pid)[-1], signal.SIGKILL)
        self.finish(process, 128 + signal.SIGKILL)
        self.assertEqual(len(self.requeued()), 1)

    def test_a_launcher_that_hides_a_failure_is_not_believed(self):
        self.answer(launcher_exit=0)  # as under ULFM, when every rank has died
        self.run_job(self.sbatch(*COUNT, "--max-time", "8s"), code=75, **TIMED)
        self.assertEqual((len(self.requeued()), RESULT in self.files()), (1, False))

    def test_a_refused_requeue_says_what_to_do(self):
        self.answer(refused="scontrol requeue")
        log = self.interrupt(self.start_job(self.sbatch(*COUNT), **HELD))
        self.assertIn("Submit the same command again", log)

    def test_jobs_that_end_for_good(self):
        cancelled = self.start_job(self.sbatch(*COUNT), **HELD)
        self.assertIn("Ended by the scheduler", self.interrupt(cancelled, number=signal.SIGTERM))
        idle = self.sbatch(13, "--max-time", "0s")
        self.assertIn("made no progress", self.run_job(idle, code=75))
        self.assertIn("wrong count", self.run_job(self.sbatch(11), code=1, RIGGED="lie"))
        self.assertIn("exit code 71", self.run_job(self.sbatch(10), code=71, RIGGED="starve"))
        self.assertEqual(self.requeued(), [])

    def test_a_finished_count_is_never_requeued(self):
        for code in (1, 75, 137):
            self.answer(launcher_exit=code)
            self.run_job(self.sbatch(*COUNT))
            self.assert_result()
            (self.folder / CHECKPOINT).unlink()
        self.assertEqual(self.requeued(), [])

    def test_only_a_requeued_job_waits_for_a_lock(self):
        job = self.sbatch(*COUNT)
        self.sqmpi(12, "--shard", "0/2", "--checkpoint", CHECKPOINT)
        with (self.folder / CHECKPOINT).open("ab") as held:
            fcntl.lockf(held, fcntl.LOCK_EX)
            self.assertIn("in use", self.run_job(job, code=2))
            process = self.start_job(job, SLURM_RESTART_COUNT=1)
            self.await_message(process, "waiting")
            self.assertIsNone(process.poll())
        self.finish(process)
        self.assert_result()


class Proofs(SiteCase):
    def test_a_double_check(self):
        for arguments in (COUNT, [*COUNT, "--double-check"]):
            self.run_job(self.sbatch(*arguments))
        self.assert_result("sqmpi-superqueen-12-double-check.result")
        self.assertTrue(self.json("status", "sqmpi-superqueen-12-double-check.ckpt.gz")["complete"])

    def test_a_double_check_that_differs_fails_and_is_not_requeued(self):
        self.sqmpi(12, "--checkpoint", CHECKPOINT, rigged="lie", code=1)
        self.assertIn(CHECKPOINT, self.run_job(self.sbatch(*COUNT, "--double-check"), code=1))
        self.assertEqual(self.requeued(), [])

    def test_a_verify_requeues_itself_and_resumes(self):
        self.sqmpi(12, "--checkpoint", "c.ckpt.gz")
        job = self.sbatch("verify", "c.ckpt.gz", "--all", "--save-every", "10ms")
        self.interrupt(self.start_job(job, **HELD), "c-verified.ckpt.gz")
        self.run_job(job, SLURM_RESTART_COUNT=1)
        self.assertIn("64 of 64", (self.folder / "c-verified.result").read_text())
        self.assertEqual(len(self.requeued()), 1)

    def test_a_verify_that_differs_fails_and_is_not_requeued(self):
        self.sqmpi(12, "--shard", "0/2", "--checkpoint", "c.ckpt.gz", rigged="lie")
        log = self.run_job(self.sbatch("verify", "c.ckpt.gz", "--sample", 3), code=1)
        self.assertEqual(len(set(re.findall(r"unit \d+ differs", log))), 3)
        self.assertEqual(self.requeued(), [])
