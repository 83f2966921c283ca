"""Builds on other MPIs, and runs the tests of ranks on each.

SQMPI_MPIS lists their prefixes, separated by colons. Without it, micromamba fetches Open MPI 5 and
MPICH from conda-forge.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import ROOT, TESTS, Case


class OtherMpis(Case):
    def must_run(self, *command, **options):
        words = list(map(str, command))
        done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def prefixes(self):
        if "SQMPI_MPIS" in os.environ:
            return map(Path, os.environ["SQMPI_MPIS"].split(":"))
        if not shutil.which("micromamba"):
            self.skipTest("it needs SQMPI_MPIS or micromamba")
        packages = {self.folder / "openmpi": "openmpi=5", self.folder / "mpich": "mpich"}
        for prefix, package in packages.items():
            self.must_run("micromamba", "create", "-yp", prefix, "-c", "conda-forge", package)
        return packages

    def test_it_builds_and_passes(self):
        build = self.folder / "build"
        self.must_run("meson", "setup", build, ROOT, "-Dwerror=true", "-Dtests=enabled")
        for prefix in self.prefixes():
            with self.subTest(mpi=prefix):
                self.must_run("meson", "configure", build, f"-Dmpi={prefix}/bin/mpicc")
                self.must_run("ninja", "-C", build, "src/sqmpi", "tests/sqmpi-rigged")
                env = {"SQMPI_BUILD": str(build), "SQMPI_MPIRUN": f"{prefix}/bin/mpirun"}
                tests = [sys.executable, "-B", "-m", "unittest", "cluster.test_ranks"]
                self.must_run(*tests, cwd=TESTS, env={**os.environ, **env})
