"""How the build reads an MPI's compiler wrapper, and how many ranks a local run takes."""

import json
import os
import shlex
import subprocess

from harness import BUILD, ENVIRONMENT, ROOT, Case


class Wrappers(Case):
    def test_quoted_paths_and_the_launcher_beside_it(self):
        mpi = self.folder / "intel mpi"
        mpi.mkdir()
        shown = (
            f'gcc -I"{mpi}/include" -L "{mpi}/lib" -Xlinker --enable-new-dtags '
            f'-Xlinker -rpath -Xlinker "{mpi}/release" -Wl,-rpath -Wl,/opt/$(id) -lmpi'
        )
        for name in ("mpicc.intel", "mpirun.intel"):
            (mpi / name).write_text(f"#!/bin/sh\necho {shlex.quote(shown)}\n")
            (mpi / name).chmod(0o755)
        build = self.folder / "build"
        setup = ["meson", "setup", build, ROOT, f"-Dmpi={mpi}/mpicc.intel", "-Dtests=disabled"]
        # Meson warns of any feature that is newer than the version which the project asks for.
        done = subprocess.run([*setup, "--fatal-meson-warnings"], capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout)

        commands = json.loads((build / "compile_commands.json").read_text())
        (command,) = (each["command"] for each in commands if each["file"].endswith("flavour.c"))
        expected = {f"-isystem{mpi}/include", f'-DMPIRUN="{mpi}/mpirun.intel"'}
        self.assertLessEqual(expected, set(shlex.split(command)))
        listing = ["ninja", "-C", build, "-t", "commands", "-s", "src/sqmpi"]
        link = shlex.split(subprocess.check_output(listing, text=True))
        paths = {f"-Wl,-rpath,{path}" for path in (mpi / "lib", mpi / "release", "/opt/$(id)")}
        self.assertLessEqual({f"-L{mpi}/lib", "-lmpi", "-Wl,--enable-new-dtags", *paths}, set(link))


class LocalRanks(Case):
    def test_openmps_variables_do_not_choose_them(self):
        script = 'source "$1/jobs/setup.sh"; local_launcher; echo "${launch[2]}"'
        openmp = {"OMP_NUM_THREADS": "5000", "OMP_THREAD_LIMIT": "4999", "RANKS": ""}
        env = {**ENVIRONMENT, **openmp, "SQMPI_BUILD": str(BUILD)}
        ranks = subprocess.check_output(["bash", "-c", script, "bash", ROOT], env=env)
        self.assertIn(int(ranks), range(1, len(os.sched_getaffinity(0)) + 1))
