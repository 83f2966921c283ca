"""The price of results/referee.c: its time for one unit, beside sqmpi's."""

import argparse
import json
import subprocess
from pathlib import Path

from bench.timing import Timed
from harness import ROOT, SQMPI


def referee(options: argparse.Namespace, folder: Path) -> None:
    """A size is N, or N:U for another unit than 5. It fails if the two tallies differ."""
    program = folder / "referee"
    subprocess.run(["cc", "-O2", "-o", program, ROOT / "results" / "referee.c"], check=True)
    for index, size in enumerate(options.sizes):
        n, _, unit = size.partition(":")
        unit = unit or "5"
        checkpoint = folder / f"{index}.ckpt.gz"
        problem = [SQMPI, "-n", n, "--piece", options.piece, "--method", "halves", "--json", "-q"]
        problem += ["--threads", 1, "--isa", options.isa, "--checkpoint", checkpoint]
        problem += ["--double-check"] * options.double_check
        units = json.loads(Timed(*problem, "--dry-run").wait().out)["units_total"]
        ours = json.loads(Timed(*problem, "--shard", f"{unit}/{units}").wait().out)["core_seconds"]
        usage = Timed("sh", "-c", 'zcat "$0" | "$1" "$2"', checkpoint, program, unit).wait()
        print(
            f"n={n} {options.piece}, unit {unit} of {units}: both find {usage.out.strip()}; the"
            f" referee in {usage.cpu:.1f} CPU seconds and {usage.mebibytes:.0f} MiB, sqmpi in"
            f" {ours:.3g}",
            flush=True,
        )
