"""A release tarball, made from a clone, builds and installs a program that needs neither."""

import shutil
import subprocess
import unittest

from harness import ENVIRONMENT, ROOT, Case

CLIENT = """
#include <sqmpi/sqmpi.h>
#include <stdio.h>
int main(void) {
    char count[SQMPI_COUNT_SIZE];
    return sqmpi_count(12, SQMPI_SUPERQUEEN, 0, count) != SQMPI_OK || puts(count) < 0;
}
"""


@unittest.skipUnless((ROOT / ".git").exists(), "a tarball is made from a git clone")
class Install(Case):
    def shell(self, script):
        env = {key: value for key, value in ENVIRONMENT.items() if key != "LD_LIBRARY_PATH"}
        done = subprocess.run(
            ["sh", "-ec", script, "sh", ROOT],
            cwd=self.folder,
            env=env,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_install_from_a_tarball(self):
        self.shell("""
            git clone -q "$1" clone
            meson setup clone/build clone -Dtests=disabled
            meson dist -C clone/build --no-tests --formats gztar
            mkdir source && tar -xf clone/build/meson-dist/*.tar.gz -C source --strip-components=1
            meson setup source/build source --prefix "$PWD/prefix" --libdir lib -Doptimization=1
            meson install -C source/build
        """)
        commit = self.shell("git -C clone rev-parse --short=12 HEAD").strip()
        shutil.rmtree(self.folder / "clone")
        shutil.rmtree(self.folder / "source")
        self.assertIn(commit, self.shell("prefix/bin/sqmpi --version"))
        self.assertEqual(self.shell("mpirun -np 2 prefix/bin/sqmpi -n 13"), "1876\n")
        (self.folder / "client.c").write_text(CLIENT)
        flags = "$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs sqmpi)"
        self.assertEqual(self.shell(f"cc client.c {flags} && ./a.out"), "156\n")
        symbols = self.shell("nm -D --defined-only prefix/lib/libsqmpi.so").split()[2::3]
        self.assertEqual(symbols, ["sqmpi_count", "sqmpi_version"])
