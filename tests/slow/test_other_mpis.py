"""The README's commands and the tests of ranks, on Open MPI 5 and MPICH."""

import json
import os
import sys

from harness import ENVIRONMENT, ROOT, SUPERQUEENS, TESTS, published
from slow.toolchains import USERS_SHELL, ToolchainCase

MODULES = ["cluster.test_ranks", "cluster.test_cores", "cluster.test_survival"]


class OtherMpis(ToolchainCase):
    def try_out(self, mpi, name):
        prefix, build = self.build_on(mpi)
        program, mpirun = build / "src" / "sqmpi", prefix / "bin" / "mpirun"
        self.assertEqual(self.must_run(program, "--version", "--show", "mpi"), f"{name}\n")
        self.assertEqual(self.must_run(program, "--version", "--show", "mpirun"), f"{mpirun}\n")

        # The system's own mpirun stays first on PATH, and must not be used.
        shell = {**USERS_SHELL, "SQMPI_BUILD": str(build)}
        out = self.must_run(ROOT / "jobs" / "local.sh", "-n", 20, env=shell)
        self.assertEqual(out, f"{published(SUPERQUEENS)[20]}\n")
        self.assertEqual(self.must_run(program, "-n", 16, env=shell), "202900\n")

        env = {**os.environ, "SQMPI_BUILD": str(build), "SQMPI_MPIRUN": str(mpirun)}
        self.must_run(sys.executable, "-B", "-m", "unittest", *MODULES, cwd=TESTS, env=env)
        return mpirun, program

    def test_open_mpi_5(self):
        self.try_out("openmpi5", "Open MPI")

    def test_mpich(self):
        mpirun, program = self.try_out("mpich", "MPICH")
        launch = [mpirun, "-pmi-port", "-np", 3, program.parent.parent / "tests/sqmpi-rigged"]
        env = {**ENVIRONMENT, "RIGGED_TOGETHER": "1"}
        out = self.must_run(*launch, 19, "--json", "--no-checkpoint", env=env)
        result = json.loads(out)  # one object, not one from each rank
        self.assertEqual((int(result["count"]), result["ranks"]), (published(SUPERQUEENS)[19], 3))
