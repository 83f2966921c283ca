"""The kernels that this CPU may lack, held to the same unit tests under emulation.

It needs Debian's qemu-user, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and libsimde-dev.
"""

import platform
import shutil
import subprocess
from pathlib import Path

from harness import ROOT, TESTS, Case

SOURCE = ROOT / "src"
FLAGS = ["-std=c11", "-O2", "-D_GNU_SOURCE", f"-I{SOURCE}", f"-I{TESTS}/cpus/bare"]
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Werror"]
HOT_LOOPS = list(SOURCE.glob("method/*/loops/*.c"))
FOLDERS = sorted({path.parts[-3] for path in HOT_LOOPS})
# A folder that is no method is tested through the methods that share it.
METHODS = [name for name in FOLDERS if f"DO({name})" in (SOURCE / "method/registry.c").read_text()]
PARTS = ("base", "simd", "problem", "formation", "method", "method/*", "plan")
OTHER_SOURCES = [
    *(path for part in PARTS for path in SOURCE.glob(f"{part}/*.c")),
    TESTS / "unit" / "oracle.c",
    TESTS / "unit" / "support.c",
]


class OtherCpus(Case):
    def setUp(self):
        super().setUp()
        if platform.machine() != "x86_64":
            self.skipTest("it emulates other CPUs on x86-64")

    def require(self, *programs):
        if not all(map(shutil.which, programs)):
            self.skipTest(f"it needs {', '.join(programs)}")

    def must_run(self, *command, folder="."):
        (self.folder / folder).mkdir(exist_ok=True)
        words = list(map(str, command))
        done = subprocess.run(
            words, cwd=self.folder / folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr)
        return done.stdout

    def compile_kernel(self, compiler, name, layer, *flags):
        names = [f"-DKERNEL_SUFFIX={name}", f'-DVECTOR_HEADER="simd/{layer}.h"']
        for folder in FOLDERS:
            loops = [path for path in HOT_LOOPS if path.parts[-3] == folder]
            self.must_run(compiler, *FLAGS, *names, *flags, "-c", *loops, folder=f"{name}-{folder}")

    def assert_unit_tests_pass(self, compiler, *flags, emulator=()):
        self.compile_kernel(compiler, "portable", "portable")
        kernels = list(self.folder.glob("*/*.o"))
        flags = [*flags, f'-DFIXTURES="{TESTS}/fixtures"']
        for method in METHODS:
            ran = ""
            for tests in (TESTS / "unit").glob(f"test_{method}*.c"):
                sources = [tests, *OTHER_SOURCES]
                self.must_run(compiler, *FLAGS, *flags, *sources, *kernels, "-lm", "-o", method)
                ran += self.must_run(*emulator, f"./{method}")
            self.assertIn("released_plans_are_unchanged", ran)

    def test_neon(self):
        compiler = "aarch64-linux-gnu-gcc"
        self.require(compiler, "qemu-aarch64")
        self.compile_kernel(compiler, "neon", "neon", *STRICT)
        self.assert_unit_tests_pass(compiler, "-static", emulator=["qemu-aarch64"])

    def test_avx512(self):
        if not Path("/usr/include/simde").exists():
            self.skipTest("it needs SIMDe")
        avx2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
        simde = [*avx2, f"-I{TESTS}/cpus/simde"]
        self.compile_kernel("cc", "avx2_no_pext", "avx2", *avx2, "-DSLOW_PEXT")
        self.compile_kernel("cc", "avx2", "avx2", *avx2)
        self.compile_kernel("cc", "avx512", "avx512", *simde)
        self.compile_kernel("cc", "avx512_extended", "avx512", *simde, "-DAVX512_EXTENDED")
        self.assert_unit_tests_pass("cc", "-D__builtin_cpu_supports(feature)=1")

    def test_the_program_on_a_cpu_without_avx2(self):
        self.require("qemu-x86_64")
        old = {"prefix": ["qemu-x86_64", "-cpu", "Nehalem"]}
        for piece in ("superqueen", "queen"):
            self.assertIn("(portable)", self.assert_counts(14, piece=piece, **old))
        self.assert_refused("avx2", "14", "--isa", "avx2", **old)
