"""Other MPIs and compilers, and builds of sqmpi with them.

micromamba fetches each from conda-forge, into a folder of its name in SQMPI_TOOLCHAINS (default:
toolchains, in the build folder), unless that folder is there already.
"""

import contextlib
import fcntl
import os
import shutil
import subprocess
from pathlib import Path

from harness import BUILD, ENVIRONMENT, ROOT, Case

HOME = Path(os.environ.get("SQMPI_TOOLCHAINS", BUILD / "toolchains")).resolve()
PACKAGES = {
    "openmpi5": ["openmpi=5"],
    "mpich": ["mpich"],
    "gcc8": ["gcc_linux-64=8.5", "sysroot_linux-64=2.28", "zlib"],
}
# A user's shell has none of the harness's settings for Open MPI.
USERS_SHELL = {k: v for k, v in ENVIRONMENT.items() if not k.startswith(("OMPI_", "PRTE_"))}


@contextlib.contextmanager
def turn_at(name):
    """Modules of tests run at the same time, and share what is fetched and built."""
    HOME.mkdir(parents=True, exist_ok=True)
    with (HOME / f"{name}.lock").open("w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        yield


class ToolchainCase(Case):
    def must_run(self, *command, **options):
        """Gives its stdout."""
        options = {"cwd": self.folder, "stdin": subprocess.DEVNULL, "text": True, **options}
        done = subprocess.run(list(map(str, command)), capture_output=True, check=False, **options)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def fetch(self, name):
        prefix = HOME / name
        with turn_at(name):
            if not prefix.exists():
                if not shutil.which("micromamba"):
                    self.skipTest(f"it needs micromamba, or {prefix}")
                create = ["micromamba", "create", "-yp", prefix, "-c", "conda-forge"]
                self.must_run(*create, *PACKAGES[name])
        return prefix

    def build_on(self, mpi):
        """Gives the MPI's prefix, and the build folder."""
        prefix, build = self.fetch(mpi), HOME / f"{mpi}-build"
        with turn_at(mpi):
            if not (build / "build.ninja").exists():
                options = ["-Dwerror=true", "-Dtests=enabled", f"-Dmpi={prefix}/bin/mpicc"]
                self.must_run("meson", "setup", build, ROOT, *options)
            self.must_run("ninja", "-C", build)
        return prefix, build
