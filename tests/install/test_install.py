"""A release tarball, made from a clone, builds and installs a program that needs neither."""

import re
import shutil
import signal
import subprocess
import unittest

from harness import ENVIRONMENT, PATIENCE, ROOT, Case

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
    def shell(self, script, **more):
        env = {key: value for key, value in ENVIRONMENT.items() if key != "LD_LIBRARY_PATH"}
        env |= more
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
        advice = self.shell("prefix/bin/sqmpi estimate -n 12 2>&1")
        script = re.search(r"sbatch .* (\S+/count.sbatch) ", advice)[1]
        self.assertTrue((self.folder / "prefix/share/sqmpi/jobs/count.sbatch").samefile(script))
        (self.folder / "client.c").write_text(CLIENT)
        flags = "$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs sqmpi)"
        self.assertEqual(self.shell(f"cc client.c {flags} && ./a.out"), "156\n")
        symbols = self.shell("nm -D --defined-only prefix/lib/libsqmpi.so").split()[2::3]
        self.assertEqual(symbols, ["sqmpi_count", "sqmpi_count_problem", "sqmpi_version"])
        self.run_the_manuals_examples()

    def run_the_manuals_examples(self):
        page = (ROOT / "docs" / "library.md").read_text()
        c, run_c, python, run_python = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
        (self.folder / "count.c").write_text(c)
        (self.folder / "count.py").write_text(python)
        (self.folder / ".local").symlink_to("prefix")
        for script in (run_c, run_python):
            self.assertEqual(self.shell(script, HOME=str(self.folder)), script.split("# ")[-1])
        with subprocess.Popen(
            ["python3", "count.py", "n=26 threads=1"],
            cwd=self.folder,
            env={**ENVIRONMENT, "LD_LIBRARY_PATH": str(self.folder / ".local/lib")},
            stderr=subprocess.PIPE,
        ) as process:
            try:
                self.assertEqual(process.stderr.read(3), b"0%\r")
                process.send_signal(signal.SIGINT)
                self.assertRegex(process.communicate(timeout=PATIENCE)[1], rb"^(0%\r)*cancelled\n$")
                self.assertEqual(process.returncode, 1)
            finally:
                process.kill()
