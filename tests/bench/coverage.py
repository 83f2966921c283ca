"""How often the error bar of `status` holds the true count, part of the way through a run."""

import argparse
import functools
import gzip
import heapq
import json
import math
import random
import subprocess
from pathlib import Path

from harness import ENVIRONMENT, ROOT, SQMPI, SUPERQUEENS, published

Trial = tuple[float, float]  # the projection's error, and its bar, as shares of the truth


@functools.cache
def real_units() -> tuple[str, list[tuple[int, float]]]:
    """The header of 24 superqueens, and the tally and time of units that one machine counted."""
    path = ROOT / "results" / "sqmpi-superqueen-24.ckpt.gz"
    lines = gzip.decompress(path.read_bytes()).decode().splitlines(keepends=True)
    words = [line.split() for line in lines if line.startswith("unit ")]
    return "".join(lines[:3]), [
        (int(w[2]), float(w[3])) for w in words if 8192 <= int(w[1]) < 16384
    ]


def judge(path: Path, truth: float) -> Trial:
    command = [SQMPI, "status", "--json", path]
    done = subprocess.run(command, capture_output=True, env=ENVIRONMENT, check=True)
    status = json.loads(done.stdout)
    bar = status.get("projected_count_error")
    error = int(status.get("projected_count", 0)) / truth - 1
    return error, math.inf if bar is None else int(bar) / truth


def simulated_trials(
    folder: Path, workers: int, waves: float, trials: int, draw: random.Random, units: int = 16000
) -> list[Trial]:
    """Real units in a fresh order each time, stopped after `waves` times a unit's mean time."""
    header, pool = real_units()
    stop = waves * sum(seconds for _, seconds in pool) / len(pool)
    # Those units have 42 cases each, and the mean is 41.3.
    truth = sum(tally for tally, _ in pool) / len(pool) * math.comb(24, 12) / 42
    found = []
    for _ in range(trials):
        free, lines = [0.0] * workers, [header, f"run workers={workers} shard=0/1\n"]
        for unit, (tally, seconds) in enumerate(draw.choices(pool, k=units)):
            if free[0] > stop:
                break
            if heapq.heapreplace(free, free[0] + seconds) + seconds <= stop:
                lines.append(f"unit {unit} {tally} {seconds:.6f}\n")
        (folder / "trial").write_bytes(gzip.compress("".join(lines).encode(), 1))
        found.append(judge(folder / "trial", truth))
    return found


def describe(trials: list[Trial]) -> str:
    with_bars = [(error, bar) for error, bar in trials if bar < math.inf]
    if not with_bars:
        return f"no bar in {len(trials)} trials"
    held = sum(abs(error) <= bar for error, bar in with_bars) / len(with_bars)
    bias, width = (sum(column) / len(with_bars) for column in zip(*with_bars, strict=True))
    return (
        f"{len(with_bars)} bars in {len(trials)} trials, of +/- {width:.1%};"
        f" {held:.1%} held; mean error {bias:+.2%}"
    )


def coverage(options: argparse.Namespace, folder: Path) -> None:
    """Simulated runs of any width; and real runs of 256 threads, a different shard each time."""
    draw = random.Random(0)
    for workers, waves in [
        (2, 20),
        (2, 200),
        (256, 1.1),
        (256, 1.4),
        (256, 2),
        (256, 8),
        (4096, 2),
    ]:
        units = min(16000, int(2 * workers * (waves + 2)))
        trials = simulated_trials(folder, workers, waves, options.trials, draw, units)
        print(f"{workers} workers, after {waves} mean units: {describe(trials)}", flush=True)
    trials = []
    for shard in range(options.runs):
        path = folder / f"run {shard}"
        command = [SQMPI, 22, "-q", "--threads", 256, "--max-time", f"{options.seconds}s"]
        command += ["--checkpoint", path, "--shard", f"{shard}/{options.runs}"]
        subprocess.run(list(map(str, command)), capture_output=True, env=ENVIRONMENT, check=False)
        trials.append(judge(path, published(SUPERQUEENS)[22]))
    if trials:
        print(f"real runs of 256 threads: {describe(trials)}")
