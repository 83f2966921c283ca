#!/usr/bin/env python3
"""Plants a fault in each hot loop, one at a time, and says whether the quick tests notice.

    tests/mutate.py [WORD...]      only the faults in files whose path has one of the words

It works on a copy of the tree. The faults are in fixtures/faults/METHOD.tsv: a file, some text that
stands once in it, and what takes its place.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_BYTES = 4 << 30


def passes(*command: object, **env: str) -> bool:
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, env={**os.environ, **env}, check=False)
    return done.returncode == 0


def unit_tests_pass(tree: Path, method: str) -> bool:
    for source in sorted((tree / "tests" / "unit").glob(f"test_{method}*.c"), reverse=True):
        program = Path("tests", source.stem)
        if not passes("ninja", "-C", tree / "build", program):
            sys.exit("the fault does not compile")
        # Without forks, Check stops at the first failure.
        if not passes("timeout", 900, tree / "build" / program, CK_FORK="no"):
            return False
    return True


def cli_tests_pass(tree: Path) -> bool:
    return passes("meson", "test", "-C", tree / "build", "--suite", "cli", "--maxfail", 1)


def is_chosen(fault: str) -> bool:
    return any(word in fault.partition("\t")[0] for word in sys.argv[1:] or [""])


def main() -> None:
    # A faulty loop may grow a list for ever. That must fail its test, and spare the machine.
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    noticed = planted = 0
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / "tree"
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns("build*", ".git"))
        if not passes("meson", "setup", tree / "build", tree, "-Doptimization=2"):
            sys.exit("the copy cannot be built")
        if not cli_tests_pass(tree):
            sys.exit("the cli tests fail with no fault planted")
        for table in sorted((ROOT / "tests" / "fixtures" / "faults").iterdir()):
            faults = list(filter(is_chosen, table.read_text().splitlines()))
            if faults and not unit_tests_pass(tree, table.stem):
                sys.exit(f"the tests of {table.stem} fail with no fault planted")
            for line in faults:
                name, sound, faulty = line.split("\t")
                path = tree / "src" / name
                text = path.read_text()
                if text.count(sound) != 1:
                    sys.exit(f"{name} does not have this once: {sound}")
                path.write_text(text.replace(sound, faulty))
                found = not (unit_tests_pass(tree, table.stem) and cli_tests_pass(tree))
                path.write_text(text)
                noticed, planted = noticed + found, planted + 1
                print("noticed" if found else "MISSED ", name, faulty, flush=True)
    print(f"{noticed} of {planted} faults were noticed")
    sys.exit(noticed < planted)


if __name__ == "__main__":
    main()
