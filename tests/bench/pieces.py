"""The sieve's timings: fewer pieces than rows, and every k at once."""

import argparse
import json
import re
import shlex
from pathlib import Path

from bench.timing import Timed
from harness import SQMPI


def core_seconds(out: str, cpu: float) -> float:
    """A whole run's CPU time: by the program's own estimate, or scaled up from its shard."""
    if reported := re.search(r"([\d.e+]+) core-seconds", out):
        return float(reported[1])
    if not out.startswith("{"):
        return cpu
    result = json.loads(out)
    if not result["units_done"]:
        return float(result["core_seconds"])
    return float(cpu * result["units_total"] / result["units_done"])


def pieces(options: argparse.Namespace, folder: Path) -> None:
    """A size is N:K, or N:K:S for one shard in S. K may be a range, or all.

    Both plans run at once on one core, with the other program if there is one. In its command,
    {n}, {k} and {s} stand for those numbers.
    """
    for index, size in enumerate(options.sizes):
        n, k, shards = [*size.split(":"), "1"][:3]
        problem = ["-n", n, "-k", k, "--piece", options.piece, "--board", options.board]
        problem += ["--method", options.method, "--isa", options.isa, "--shard", f"0/{shards}"]
        problem += ["--json", "-q", "--threads", "1", "--checkpoint"]
        commands = {
            "the count": [SQMPI, *problem, folder / f"{index}.ckpt.gz"],
            "the double check": [SQMPI, *problem, folder / f"{index}s.ckpt.gz", "--double-check"],
        }
        if options.beside:
            commands["beside it"] = shlex.split(options.beside.format(n=n, k=k, s=shards))
        running = {name: Timed(*words, core=options.core) for name, words in commands.items()}
        usages = {name: run.wait() for name, run in running.items()}
        seconds = {name: core_seconds(usage.out, usage.cpu) for name, usage in usages.items()}
        result = json.loads(usages["the count"].out)
        print(
            f"n={n} k={k} {options.piece} {result['method']} {result['isa']}",
            f"extrapolated from {result['units_done']} units" * (shards != "1"),
        )
        for name, usage in usages.items():
            print(
                f"  {name}: {seconds[name]:.4g} core-seconds,"
                f" {seconds[name] / seconds['the count']:.2f} times, {usage.mebibytes:.0f} MiB",
                flush=True,
            )
