"""Queens on a marked board, beside another build of sqmpi and beside the second plan."""

import argparse
import json
import shlex
from pathlib import Path

from bench.timing import Timed
from harness import SQMPI

GIVEN = "(11,5)"


def marked_queens(options: argparse.Namespace, _: Path) -> None:
    """Each figure is `estimate`'s, from a sample that lasts --seconds. --beside is the program."""
    for n in options.sizes:
        words = ["estimate", "-n", n, "--piece", "queen", "--given", GIVEN, "--isa", options.isa]
        words += ["--json", "-q", "--threads", 1, "--max-time", f"{options.seconds}s"]
        commands = {
            "the count": [SQMPI, *words],
            "--double-check": [SQMPI, *words, "--double-check"],
        }
        if options.beside:
            commands["beside it"] = [*shlex.split(options.beside), *words]
        runs = {name: Timed(*command, core=options.core) for name, command in commands.items()}
        results = {name: json.loads(run.wait().out) for name, run in runs.items()}
        for name, result in results.items():
            seconds = result["core_seconds"]
            print(
                f"{n} queens with {GIVEN} given, {name}, by {result['method']}: extrapolated to"
                f" {seconds:.0f} +/- {result['core_seconds_error']:.0f} core-seconds,"
                f" {seconds / results['the count']['core_seconds']:.2f} times the count"
            )
