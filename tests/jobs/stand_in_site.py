"""A cluster with stand-ins for its scheduler's commands. A test starts each queued job itself."""

import dataclasses
import shutil
import signal
import subprocess
from pathlib import Path

from harness import (
    ENVIRONMENT,
    RIGGED,
    ROOT,
    SUPERQUEENS,
    TESTS,
    Case,
    kill_tree,
    published,
)

JOBS = ROOT / "jobs"
COMMANDS = ("sbatch", "srun", "scontrol", "mpirun", "qsub", "qstat")
# 64 units, which take no time.
COUNT = ["-n", 12, "--save-every", "10ms"]
CHECKPOINT, RESULT = "sqmpi-superqueen-12.ckpt.gz", "sqmpi-superqueen-12.result"
# A job that is held after eight units, and one for which each of those takes a second.
HELD = {"RIGGED_UNITS": 8}
TIMED = {**HELD, "RIGGED_TICKING": 1}
OPEN_MPI_4 = {"mpi": "Open MPI", "srun_mpi": "pmix", "ulfm": "false"}
OPEN_MPI_5 = {**OPEN_MPI_4, "ulfm": "true"}
MPICH = {"mpi": "MPICH", "srun_mpi": "pmi2", "ulfm": "false"}
INTEL_MPI = {**MPICH, "mpi": "Intel MPI"}


@dataclasses.dataclass
class Call:
    number: int
    words: list
    env: dict

    def option(self, name):
        """The value of the last --name=value."""
        values = [word.partition("=")[2] for word in self.words if word.startswith(f"{name}=")]
        return values[-1] if values else None


class SiteCase(Case):
    def setUp(self):
        super().setUp()
        self.site = self.folder / "site"
        for name in ("bin", "calls", "spool"):
            (self.site / name).mkdir(parents=True)
        for name in COMMANDS:
            (self.site / "bin" / name).symlink_to(TESTS / "jobs" / "stand_in.sh")
        self.answer(plugins="pmi2 pmix")
        self.program = self.site / "sqmpi"
        self.build_with(OPEN_MPI_4)
        own = {key: value for key, value in ENVIRONMENT.items() if not key.startswith("SQMPI")}
        own = {key: value for key, value in own.items() if "module" not in key.lower()}
        self.login = {**own, "PATH": f"{self.site}/bin:{own['PATH']}"}

    def answer(self, **answers):
        for name, text in answers.items():
            (self.site / name.replace("_", "-")).write_text(str(text))

    def build_with(self, mpi):
        """Makes the program claim this MPI, whichever it really has."""
        facts = {**mpi, "mpirun": self.site / "bin" / "mpirun"}
        cases = "".join(f'"--version --show {key}") echo "{facts[key]}" ;;\n' for key in facts)
        self.program.write_text(f'#!/bin/sh\ncase "$*" in\n{cases}*) exec "{RIGGED}" "$@" ;;\nesac')
        self.program.chmod(0o755)

    def calls(self, name):
        found = []
        for path in sorted((self.site / "calls").glob("*.arguments")):
            first, *words = path.read_text().split("\0")[:-1]
            if first == name:
                entries = path.with_suffix(".environment").read_text().split("\0")[:-1]
                found.append(Call(int(path.stem), words, dict(e.split("=", 1) for e in entries)))
        return found

    def requeued(self):
        return [call.words[1] for call in self.calls("scontrol")]

    def spawn(self, command, env, cwd=None):
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd or self.folder,
            env={key: str(value) for key, value in env.items() if value is not None},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(lambda: process.returncode is not None or kill_tree(process))
        return process

    def shell(self, *command, code=0, **env):
        """Runs a command as the user does, and gives (stdout, stderr)."""
        return self.finish(self.spawn(command, {**self.login, "SQMPI": self.program, **env}), code)

    def sbatch(self, *arguments, options=(), script=JOBS / "count.sbatch", **env):
        self.shell("sbatch", *options, script, *arguments, **env)
        return self.calls("sbatch")[-1]

    def start_job(self, job, task=None, command=None, **env):
        """As slurmd does: a copy of the script, in the job's folder, with Slurm's variables."""
        script, *arguments = job.words[next(i for i, w in enumerate(job.words) if w[0] != "-") :]
        nodes, each = job.option("--nodes") or 1, job.option("--ntasks-per-node")
        shape = (
            f"NumNodes={nodes} NumCPUs=256 NumTasks={job.option('--ntasks') or nodes} "
            f"CPUs/Task={job.option('--cpus-per-task') or 1} ReqB:S:C:T=0:0:*:*\n"
            f"   Socks/Node=* NtasksPerN:B:S:C={each or 0}:0:*:* CoreSpec=*"
        )
        self.answer(command=command or script, shape=shape)
        copy = shutil.copy(Path(job.env["PWD"], script), self.site / "spool" / "slurm_script")
        slurm = {
            "SLURM_JOB_ID": job.number + 1000 * (task or 0),
            "SLURM_SUBMIT_DIR": job.env["PWD"],
            "SLURM_JOB_NUM_NODES": nodes,
            "SLURM_NTASKS_PER_NODE": each,
            "SLURM_NTASKS": job.option("--ntasks"),
            "SLURM_CPUS_PER_TASK": job.option("--cpus-per-task"),
            "SLURM_CPUS_ON_NODE": 1,
            "SLURM_EXPORT_ENV": job.option("--export"),
            "SLURM_ARRAY_JOB_ID": None if task is None else job.number,
            "SLURM_ARRAY_TASK_ID": task,
        }
        # sbatch leaves a variable that it has no value for as the submitter had it.
        slurm = {key: value for key, value in slurm.items() if value is not None}
        inherited = self.login if job.option("--export") == "NONE" else job.env
        folder = Path(job.env["PWD"], job.option("--chdir") or ".")
        return self.spawn(["bash", copy, *arguments], {**inherited, **slurm, **env}, folder)

    def run_job(self, job, code=0, **how):
        """Gives the job's log."""
        return "".join(self.finish(self.start_job(job, **how), code))

    def interrupt(self, process, checkpoint=CHECKPOINT, number=signal.SIGUSR1):
        """Signals a job's script once it has saved some units, and gives its log."""
        self.await_progress(checkpoint)
        process.send_signal(number)
        return "".join(self.finish(process, 75))

    def assert_result(self, name=RESULT, n=12):
        self.assertEqual((self.folder / name).read_text(), f"{published(SUPERQUEENS)[n]}\n")
