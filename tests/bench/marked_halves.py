"""Superqueens on marked boards: both plans side by side, and another build of sqmpi with them."""

import argparse
import json
import shlex
from pathlib import Path

from bench.timing import Timed
from harness import SQMPI


def whole_seconds(run: Timed) -> tuple[str, float]:
    result = json.loads(run.wait().out)
    return result["method"], result["core_seconds"] * result["units_total"] / result["units_done"]


def marked_halves(options: argparse.Namespace, _: Path) -> None:
    """A size is N, with a1 blocked, or like N:given=e11. --beside is just the other program."""
    for size in options.sizes:
        n, _, marks = size.partition(":")
        marks = marks or "blocked=a1"
        problem = ["-n", n, "--piece", options.piece, f"--{marks}", "--isa", options.isa, "--json"]
        problem += ["-q", "--threads", 1, "--no-checkpoint", "--max-time", f"{options.seconds}s"]
        programs = {"count": [SQMPI], "second plan": [SQMPI, "--double-check"]}
        if options.beside:
            programs["beside it"] = shlex.split(options.beside)
        runs = {
            name: Timed(*words, *problem, core=options.core) for name, words in programs.items()
        }
        times = {name: whole_seconds(run) for name, run in runs.items()}
        lines = [
            f"{name}, by {method}, {seconds:.4g} ({seconds / times['count'][1]:.2f} times)"
            for name, (method, seconds) in times.items()
        ]
        print(f"n={n} {marks}, extrapolated core-seconds: {'; '.join(lines)}", flush=True)
