"""What the command-line and cluster tests share: the programs, launching them, and known counts."""

import contextlib
import functools
import gzip
import json
import os
import random
import select
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
BUILD = Path(os.environ.get("SQMPI_BUILD", ROOT / "build")).resolve()
SQMPI = BUILD / "src" / "sqmpi"
RIGGED = BUILD / "tests" / "sqmpi-rigged"
MPIRUN = os.environ.get("SQMPI_MPIRUN", "mpirun")
SEED = int(os.environ.get("SQMPI_TEST_SEED", "0"))
SANITIZED = "ASAN_OPTIONS" in os.environ
SUPERQUEENS, QUEENS = "A051223", "A000170"
SEQUENCES = {"superqueen": SUPERQUEENS, "queen": QUEENS}
# Seconds after which a wait is taken for a hang. It is never a target for speed.
PATIENCE = 600

INHERITED = ("SLURM_", "PBS_", "PMI_", "PMIX_RANK")  # if the tests are run inside a job

# MPI stays on this machine, runs as root, needs no ssh, and may have more ranks than cores.
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if not key.startswith(INHERITED)},
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm_rsh_agent": "false",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "HYDRA_LAUNCHER": "fork",
    "HYDRA_IFACE": "lo",
    "UCX_TLS": "self,sm",
    "FI_PROVIDER": "shm",
}


@functools.cache
def published(sequence):
    """An OEIS sequence, by n, or by (n, k) where it has a k."""
    terms = {}
    for line in (TESTS / "fixtures" / "published.tsv").read_text().splitlines():
        if line.startswith(sequence):
            _, _, n, k, value = line.split("\t")
            terms[int(n) if k == "-" else (int(n), int(k))] = int(value)
    return terms


@functools.cache
def available_isas():
    def runs(isa):
        command = [SQMPI, "-n", "1", "--isa", isa]
        done = subprocess.run(command, capture_output=True, env=ENVIRONMENT, check=False)
        return done.returncode == 0

    return [isa for isa in ("portable", "avx2", "avx512", "neon") if runs(isa)]


def descendants(pid):
    """Every process below one that a test started."""
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, children.read_text().split()):
                found += [child, *descendants(child)]
    return found


def cpu_seconds(pid):
    """It still answers for a child that has ended, until that is waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def ranks_of(launcher):
    """The process of each rank that a launcher has started so far."""
    ranks = {}
    for pid in descendants(launcher.pid):
        with contextlib.suppress(OSError):
            for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                if entry.startswith((b"OMPI_COMM_WORLD_RANK=", b"PMI_RANK=")):
                    ranks[int(entry.partition(b"=")[2])] = pid
    return ranks


def wait_until(condition, what, seconds=PATIENCE, pause=0.02):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(pause)


def kill_tree(process):
    """Kills a started process and all below it, and waits until they are gone."""
    if process.poll() is None:
        pids = [*descendants(process.pid), process.pid]
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(is_alive, pids)), "killed processes to end")
    process.communicate()


def held_after(units, fault="none", **env):
    """Options for a run whose ranks each count so many units, and then wait for `release`."""
    return {"rigged": fault, "env": {"RIGGED_UNITS": str(units), **env}}


def together(fault="none", **env):
    """Options for a run that hears from every rank before the work begins."""
    return {"rigged": fault, "env": {"RIGGED_TOGETHER": "1", **env}}


# Options for a run whose --max-time, in seconds, is a number of units, or of an estimate's cases.
TICKING = {"rigged": "none", "env": {"RIGGED_TICKING": "1"}}


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own, with its own stream of random numbers."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sqmpi-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.random = random.Random(f"{SEED} {self.id()}")

    def start(self, *arguments, ranks=None, rigged=None, prefix=(), env=None, **options):
        launcher = [MPIRUN, "-np", ranks] if ranks else []
        command = [*prefix, *launcher, RIGGED if rigged else SQMPI, *arguments]
        env = {**ENVIRONMENT, **({"RIGGED": rigged} if rigged else {}), **(env or {})}
        # Telling MPI's own leaks from ours takes seconds a rank, so only one test does it.
        uses_mpi = MPIRUN in command or "SLURM_STEP_NUM_TASKS" in env
        if SANITIZED and uses_mpi and "LSAN_OPTIONS" not in env:
            env["ASAN_OPTIONS"] += ":detect_leaks=0"
        pipe = subprocess.PIPE
        options = {"stdin": subprocess.DEVNULL, "stdout": pipe, "stderr": pipe, **options}
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, env=env, **options)
        self.addCleanup(lambda: process.returncode is not None or kill_tree(process))
        return process

    def finish(self, process, code=0, stdin=None, seconds=PATIENCE):
        """Waits, checks the exit code unless it is None, and gives (stdout, stderr)."""
        streams = process.communicate(stdin, timeout=seconds)
        out, err = ((stream or b"").decode(errors="replace") for stream in streams)
        self.assertFalse("Sanitizer" in err, err[:4000])
        if code is not None:
            self.assertEqual(process.returncode, code, f"{process.args}\n{out[:2000]}\n{err}")
        return out, err

    def sqmpi(self, *arguments, code=0, stdin=None, **options):
        if stdin is not None:
            options["stdin"] = subprocess.PIPE
            stdin = stdin.encode() if isinstance(stdin, str) else stdin
        return self.finish(self.start(*arguments, **options), code, stdin)

    def out(self, *arguments, **options):
        return self.sqmpi(*arguments, **options)[0]

    def json(self, *arguments, **options):
        return json.loads(self.out(*arguments, "--json", **options))

    def stop_after(self, units, *arguments, **options):
        """Runs until --max-time ends it, with just so many units counted by rank 0."""
        limited = held_after(units, **TICKING["env"])
        return self.sqmpi(*arguments, "--max-time", f"{units}s", code=75, **limited, **options)

    def sample(self, cases, *arguments):
        """An estimate from the plan's first cases: seven eighths of so many, or a few more."""
        limit = ["--max-time", f"{cases}s", "--threads", 2]
        return self.json("estimate", *arguments, *limit, **TICKING)

    def await_held(self, rank="*"):
        wait_until(lambda: any(self.folder.glob(f"held-{rank}")), "a rank to be held")

    def release(self):
        (self.folder / "released").mkdir()

    def forget_holds(self):
        for sign in [*self.folder.glob("held-*"), *self.folder.glob("released")]:
            sign.rmdir()

    def await_message(self, process, text):
        """Gives stderr up to the end of the first line with the text. `finish` gives the rest."""
        said = b""
        while not (said.endswith(b"\n") and text.encode() in said):
            ready = select.select([process.stderr], [], [], PATIENCE)[0]
            byte = os.read(process.stderr.fileno(), 1) if ready else b""
            self.assertTrue(byte, f"it never said {text!r}: {said}")
            said += byte
        return said.decode()

    def assert_counts(self, n, *arguments, piece="superqueen", **options):
        out, err = self.sqmpi("-n", n, "--piece", piece, *arguments, **options)
        self.assertEqual(out, f"{published(SEQUENCES[piece])[n]}\n")
        return err

    def assert_refused(self, cause, *arguments, code=2, **options):
        """The command fails, names the cause once, prints no result and changes no file."""
        before = self.files()
        out, err = self.sqmpi(*arguments, code=code, **options)
        self.assertEqual(out, "")
        self.assertIn(cause, err)
        self.assertEqual(err.count("sqmpi: "), 1, err)
        self.assertEqual(self.files(), before)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def text_of(self, checkpoint):
        return gzip.decompress((self.folder / checkpoint).read_bytes()).decode()

    def rewrite(self, checkpoint, text):
        (self.folder / checkpoint).write_bytes(gzip.compress(text.encode()))

    def units_done(self, checkpoint):
        path = self.folder / checkpoint
        if not path.exists() or not path.stat().st_size:  # it is empty until its first save
            return 0
        return self.json("status", checkpoint)["units_done"]

    def await_progress(self, checkpoint, beyond=0):
        wait_until(lambda: self.units_done(checkpoint) > beyond, "a save with new units")
