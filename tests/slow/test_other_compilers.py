"""It builds with no warning, and counts, with the GCC of RHEL 8 and with clang."""

import os
import shutil

from harness import ROOT
from slow.toolchains import ToolchainCase


class OtherCompilers(ToolchainCase):
    def build_and_count(self, *options, **env):
        setup = ["meson", "setup", "build", ROOT, "-Dwerror=true", "-Dtests=disabled", *options]
        # Meson warns of any feature that is newer than the version which the project asks for.
        self.must_run(*setup, "--fatal-meson-warnings", env={**os.environ, **env})
        self.must_run("ninja", "-C", "build", "-k", 0)
        self.must_run("build/src/sqmpi", "selftest")
        self.assertEqual(self.must_run("build/src/sqmpi", "-n", 16), "202900\n")

    def test_gcc_8(self):
        prefix = self.fetch("gcc8")
        compiler = next(prefix.glob("bin/*-conda-linux-gnu-gcc"))
        self.assertEqual(self.must_run(compiler, "-dumpfullversion"), "8.5.0\n")
        paths = {"PKG_CONFIG_LIBDIR": f"{prefix}/lib/pkgconfig"}
        self.build_and_count(f"-Dmpi={self.fetch('mpich')}/bin/mpicc", CC=str(compiler), **paths)

    def test_clang(self):
        if not shutil.which("clang"):
            self.skipTest("it needs clang")
        self.build_and_count(CC="clang")
