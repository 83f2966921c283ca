#!/usr/bin/env python3
"""Times sqmpi, by itself or beside another program. docs/performance.md has the figures.

    tests/bench/run.py speed 19 20 24:20
    tests/bench/run.py speed 20 --piece queen --isa avx2 --beside 'other-counter {n}'
    tests/bench/run.py scaling 20                    threads and ranks against one thread
    tests/bench/run.py estimate 20 22                forecasts against whole runs
    tests/bench/run.py coverage --runs 8 --seconds 4 the error bars of status
    tests/bench/run.py master                        empty units a second
    tests/bench/run.py efficiency 24:256 27:4096     simulated, on so many ranks
    tests/bench/run.py files                         the largest checkpoints
    tests/bench/run.py referee 24 27:5               results/referee.c on a unit, 5 by default
    tests/bench/run.py complete FOLDER --beside CMD  solve --complete on CSPLib's blocked queens
    tests/bench/run.py given 1000:10 1000:900        the same, with so many pieces given
    tests/bench/run.py pieces 14:all 18:8:5          N:K, or N:K:S for a shard of S seconds
    tests/bench/run.py marked_halves 22:given=e11    superqueens on a marked board; --beside SQMPI
    tests/bench/run.py marked_queens 22              queens on one, likewise

For speed, a size N is a whole run, and N:S a shard of about S seconds, start-up included, scaled
up. Beside another program, both run at once on one core, so that a noisy machine slows both.
"""

import argparse
import json
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from bench.complete import complete, given
from bench.coverage import coverage
from bench.marked_halves import marked_halves
from bench.marked_queens import marked_queens
from bench.pieces import pieces
from bench.referee import referee
from bench.scale import efficiency, files, master
from bench.timing import Timed
from harness import MPIRUN, SQMPI


def shard_for(problem: list[str], seconds: float) -> str:
    """A shard that takes about so long, judged by a trial of at least one unit."""
    for trial in (seconds / 8, seconds, 8 * seconds):
        limit = ["--no-checkpoint", "--max-time", f"{trial}s"]
        result = json.loads(Timed(SQMPI, *problem, *limit).wait().out)
        if result["units_done"]:
            units = max(1, round(seconds * result["units_done"] / result["core_seconds"]))
            return f"0/{max(1, result['units_total'] // units)}"
    sys.exit("one unit takes far longer than the shard should")


def speed(options: argparse.Namespace, folder: Path) -> None:
    for index, size in enumerate(options.sizes):
        n, _, seconds = size.partition(":")
        problem = [options.command, "-n", n, "--json", "-q", "--threads", "1"]
        problem += ["--piece", options.piece, "--method", options.method, "--isa", options.isa]
        problem += ["--board", options.board] + ["--double-check"] * options.double_check
        shard = ["--shard", shard_for(problem, float(seconds))] if seconds else []
        saving = ["--checkpoint", folder / f"{index}.ckpt.gz"]
        ours = Timed(SQMPI, *problem, *shard, *saving, core=options.core)
        other = options.beside and Timed(
            *shlex.split(options.beside.format(n=n)), core=options.core
        )
        usage = ours.wait()
        result = json.loads(usage.out)
        whole = usage.cpu * result["units_total"] / result["units_done"]
        line = f"{options.command} n={n} {options.piece} {result['method']} {result['isa']}: "
        if shard:
            line += f"{result['units_done']} units in {usage.cpu:.1f} s, extrapolated to "
        line += f"{whole:.4g} core-seconds, {usage.mebibytes:.0f} MiB"
        if other:
            theirs = other.wait()
            reported = re.search(r"([\d.e+]+) core-seconds", theirs.out)
            their_whole = float(reported[1]) if reported else theirs.cpu
            line += (
                f"; beside it {their_whole:.4g}, which is {their_whole / whole:.2f} times as long"
            )
        print(line, flush=True)


def scaling(options: argparse.Namespace, folder: Path) -> None:
    """Wall time after start-up, as the program reports it; the best of three."""
    for n in options.sizes:
        problem = [SQMPI, "-n", n, "--piece", options.piece, "--json", "-q"]
        ways = {
            "1 thread": [*problem, "--threads", 1],
            "2 threads": [*problem, "--threads", 2],
            "2 ranks": [MPIRUN, "-np", 2, *problem],
        }
        runs: dict[str, list[dict[str, float]]] = {name: [] for name in ways}
        for trial in range(3):
            for name, command in ways.items():
                saving = ["--checkpoint", folder / f"{n} {name} {trial}"]
                runs[name].append(json.loads(Timed(*command, *saving).wait().out))
        best = {name: min(run["wall_seconds"] for run in runs[name]) for name in ways}
        for name in ways:
            idle = min(1 - r["core_seconds"] / r["wall_seconds"] / r["threads"] for r in runs[name])
            print(
                f"n={n}, {name}: {best[name]:.2f} s, {best['1 thread'] / best[name]:.2f} times one;"
                f" {idle:.2%} of the time went to anything but units, saving included"
            )


def estimate(options: argparse.Namespace, _: Path) -> None:
    for n in options.sizes:
        problem = ["-n", n, "--piece", options.piece, "--board", options.board, "--json", "-q"]
        forecast = json.loads(Timed(SQMPI, "estimate", *problem).wait().out)
        run = json.loads(Timed(SQMPI, *problem, "--no-checkpoint").wait().out)
        print(
            f"n={n}: the time is off by {forecast['core_seconds'] / run['core_seconds'] - 1:+.1%},"
            f" and the count by {int(forecast['projected_count']) / int(run['count']) - 1:+.1%}"
        )


def main() -> None:
    every = (
        speed,
        pieces,
        marked_halves,
        marked_queens,
        scaling,
        estimate,
        coverage,
        master,
        efficiency,
        files,
        referee,
        complete,
        given,
    )
    suites = {run.__name__: run for run in every}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suite", choices=suites)
    parser.add_argument("sizes", nargs="*", default=["20"], metavar="N[:S]")
    parser.add_argument("--command", default="count", help="count, classes or conflicts")
    parser.add_argument("--piece", default="superqueen")
    parser.add_argument("--board", default="plain")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--isa", default="auto")
    parser.add_argument("--seconds", type=float, default=60, help="of a real run, or of measuring")
    parser.add_argument("--trials", type=int, default=400, help="simulated, for coverage")
    parser.add_argument("--runs", type=int, default=0, help="real ones, for coverage")
    parser.add_argument("--verdicts", metavar="FILE", help="CSPLib's results, for complete")
    parser.add_argument("--double-check", action="store_true")
    parser.add_argument("--core", type=int, default=min(os.sched_getaffinity(0)))
    parser.add_argument(
        "--beside",
        metavar="COMMAND",
        help="{n} stands for N. If it prints 'X core-seconds', X stands for its whole run.\n"
        "For complete, it reads N and then ROW COL for each blocked square, and its first\n"
        "word is fits, none or unknown.",
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        suites[options.suite](options, Path(folder))


if __name__ == "__main__":
    main()
