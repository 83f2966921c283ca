"""Whether a process takes itself for a rank, and how many cores it uses."""

import os
import pty
import socket
import subprocess
from pathlib import Path

from harness import MPIRUN, Case, kill_tree, ranks_of, wait_until

CORES = sorted(os.sched_getaffinity(0))
JOB = {"SLURM_JOB_ID": "7", "SLURM_CPUS_ON_NODE": "64"}
# What `srun --pty -n 4 bash` sets, and a batch job from that shell inherits.
PMI = {"PMI_SIZE": "4", "PMI_RANK": "0", "PMI_FD": "99", "PMIX_RANK": "0"}
STEP = {**JOB, "SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}
SHELL = {**STEP, "SLURM_PTY_PORT": "40000"}
# Slurm's task is the shell, or the program that the shell becomes.
IN_TASK = 'export SLURM_TASK_PID=$$; "$@"; exit'
AS_TASK = 'export SLURM_TASK_PID=$$; exec "$@"'


def on_cores(cores, parents=0, **env):
    """Options for a run on a made-up machine."""
    made_up = {"RIGGED_CORES": str(cores), "RIGGED_PARENTS_CORES": str(parents)}
    return {"rigged": "none", "env": {**made_up, **env}}


class CoresCase(Case):
    def threads(self, *arguments, **options):
        return self.json("12", *arguments, **options)["threads"]

    def launcher_seen(self, **options):
        """The command that resumes a run starts with the launcher, if there was one."""
        err = self.sqmpi("12", "--checkpoint", "c", "--max-time", "0s", code=75, **options)[1]
        return Path(err.partition("to resume, run: ")[2].split()[0]).name


class Launchers(CoresCase):
    def at_terminal(self, script):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command = f"exec <{os.ttyname(theirs)}; {script}"
        return {"prefix": ["bash", "-c", command, "bash"], "start_new_session": True}

    def test_an_interactive_shell_is_no_launcher(self):
        shell = {**on_cores(6, **SHELL, **PMI), **self.at_terminal(IN_TASK)}
        self.assertEqual(self.threads(**shell), 6)
        self.assertIn("Usage", self.out("--help", **shell))

    def test_a_batch_job_ignores_the_step_that_submitted_it(self):
        (self.folder / "slurm_script").write_text(IN_TASK)
        batch = ["bash", self.folder / "slurm_script"]
        for env in ({**SHELL, **PMI}, {**JOB, **PMI}, {**JOB, "PMI_SIZE": "1"}):
            self.assertEqual(self.launcher_seen(prefix=batch, env=env), "sqmpi")

    def test_a_step_is_believed_over_what_it_inherited(self):
        env = {**SHELL, **PMI, "SLURM_STEP_NUM_TASKS": "1"}
        for how in (
            self.at_terminal(AS_TASK),
            {"prefix": ["bash", "-c", AS_TASK, "bash"], "start_new_session": True},
            {"prefix": ["bash", "-c", IN_TASK, "bash"], "start_new_session": True},
        ):
            self.assertEqual(self.launcher_seen(env=env, **how), "srun")

    def test_another_launcher_inside_a_job_is_believed(self):
        one = {**JOB, "PMI_SIZE": "1", "PMI_RANK": "0"}
        self.assertEqual(self.launcher_seen(env={**one, "MPI_LOCALNRANKS": "1"}), "mpiexec")
        ours, theirs = socket.socketpair()
        with ours, theirs:
            connected = {"env": {**one, "PMI_FD": str(ours.fileno())}, "pass_fds": [ours.fileno()]}
            self.assertEqual(self.launcher_seen(**connected), "mpiexec")

    def test_it_names_the_launcher_of_its_own_mpi(self):
        facts = {key: self.out("--version", "--show", key).strip() for key in ("mpi", "srun_mpi")}
        version = subprocess.check_output([MPIRUN, "--version"], text=True)
        mpi = ("MPICH", "pmi2") if "HYDRA" in version else ("Open MPI", "pmix")
        self.assertEqual((facts["mpi"], facts["srun_mpi"]), mpi)


class Threads(CoresCase):
    def test_alone_it_takes_every_core_that_it_may(self):
        for cores, threads in [(1, 1), (6, 6), (256, 64)]:  # there are 64 units
            self.assertEqual(self.threads(**on_cores(cores, parents=256)), threads)
        self.assertEqual(self.threads(prefix=["taskset", "-c", CORES[-1]]), 1)

    def test_slurm_grants_the_cores(self):
        task = {**JOB, "SLURM_STEP_NUM_TASKS": "1"}
        self.assertEqual(self.threads(**on_cores(6, parents=256, **task)), 6)
        self.assertEqual(self.threads(**on_cores(256, **task | {"SLURM_CPUS_ON_NODE": "5"})), 5)
        self.assertEqual(self.threads(**on_cores(6, **task, SLURM_CPUS_PER_TASK="3")), 3)
        self.assertEqual(self.threads(**on_cores(6, **JOB | {"SLURM_CPUS_ON_NODE": "1"})), 1)

    def test_a_rank_of_open_mpi_may_use_its_launchers_cores(self):
        ompi = {"OMPI_COMM_WORLD_SIZE": "1", "OMPI_COMM_WORLD_RANK": "0"}
        policy = "OMPI_MCA_hwloc_base_binding_policy"
        # mpirun has not bound it, so whoever did meant it. Or mpirun was given fewer cores.
        for own, parents, binding in [(1, 4, "none"), (2, 1, "socket")]:
            rank = on_cores(own, parents, **ompi, **{policy: binding})
            self.assertIn("may use only 1 core;", self.sqmpi("12", "--threads", 4, **rank)[1])
        rank = on_cores(1, parents=4, **ompi, **{policy: "core"})
        self.assertNotIn("warning", self.sqmpi("12", "--threads", 4, **rank)[1])
        self.assertIn("may use only 4 cores", self.sqmpi("12", "--threads", 5, **rank)[1])

    def test_threads_that_must_share_a_core_are_not_silent(self):
        bound = {"prefix": ["taskset", "-c", CORES[0]], "env": {"SLURM_STEP_NUM_TASKS": "1"}}
        err = self.sqmpi("11..12", "--threads", 3, **bound)[1]
        self.assertEqual(err.count("starts 3 threads, but rank 0 may use only 1 core;"), 1)
        self.assertNotIn("warning", self.sqmpi("12", **bound)[1])

    def test_threads_leave_the_core_that_mpirun_bound_them_to(self):
        if self.out("--version", "--show", "mpi") != "Open MPI\n":
            return  # the others bind nothing unless they are asked to
        # mpirun may bind the rank to a core that it is not itself allowed.
        for allowed in (CORES, CORES[-1:]):
            (self.folder / "c").unlink(missing_ok=True)
            launch = ["taskset", "-c", ",".join(map(str, allowed)), MPIRUN, "-np", "1"]
            command = ["12", "--threads", 2, "--checkpoint", "c"]
            launcher = self.start(
                *command, prefix=[*launch, "--bind-to", "hwthread"], rigged="stall"
            )
            wait_until((self.folder / "c").exists, "the checkpoint")
            threads = Path(f"/proc/{ranks_of(launcher)[0]}/task").iterdir()
            masks = [sorted(os.sched_getaffinity(int(thread.name))) for thread in threads]
            self.assertEqual(masks, [allowed] * 3)
            kill_tree(launcher)
