"""What a run on thousands of cores asks of the master and the checkpoint."""

import argparse
import gzip
import heapq
import json
import random
from pathlib import Path

from bench.timing import Timed
from harness import MPIRUN, RIGGED, SQMPI

# The simulated master is slower than any that `master` has measured, and so is the network.
SECONDS_PER_MESSAGE = 1 / 20_000
ROUND_TRIP = 0.005


def master(options: argparse.Namespace, folder: Path) -> None:
    """The bookkeeping alone, with 2^20 units that take no time."""
    for ranks in (1, 2, 8):
        path = folder / f"{ranks}.ckpt.gz"
        command = [MPIRUN, "-np", ranks, RIGGED, "-n", 27, "--json", "-q", "--checkpoint", path]
        # Rank 0's own thread would take nearly all units, and hide the cost of messages.
        result = json.loads(Timed(*command, RIGGED="remote" if ranks > 1 else "empty").wait().out)
        print(f"{ranks} ranks: {result['units_total'] / result['wall_seconds']:.0f} units a second")
    price_of_stats(options.core)


def price_of_stats(core: int) -> None:
    """20 superqueens with --stats and without, at once on one core."""
    command = [SQMPI, "-n", 20, "--threads", 1, "--no-checkpoint", "--json", "-q"]
    runs = [Timed(*command, *more, core=core) for more in (["--stats"], [])]
    with_stats, without = (run.wait().cpu for run in runs)
    print(f"--stats: {with_stats / without:.3f} times the CPU time of a run without")


def lines_of(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().splitlines(keepends=True)


def simulate(unit_seconds: list[float], ranks: int) -> float:
    """The time until the last unit is in. Reissuing, which could only shorten it, is left out."""
    requests = [(0.0, rank) for rank in range(ranks) for _ in ("running", "queued")]
    busy_until = [0.0] * ranks
    master_free = 0.0
    for seconds in unit_seconds:
        asked, rank = heapq.heappop(requests)
        master_free = max(master_free, asked) + SECONDS_PER_MESSAGE
        busy_until[rank] = max(busy_until[rank], master_free + ROUND_TRIP) + seconds
        heapq.heappush(requests, (busy_until[rank], rank))
    return max(busy_until) + ROUND_TRIP


def efficiency(options: argparse.Namespace, folder: Path) -> None:
    for size in options.sizes:
        n, _, ranks = size.partition(":")
        path = folder / f"{n}.ckpt.gz"
        limit = ["--max-time", f"{options.seconds}s", "--checkpoint", path]
        total = json.loads(Timed(SQMPI, n, "--json", "-q", *limit).wait().out)["units_total"]
        timed = [float(line.split()[-1]) for line in lines_of(path) if line.startswith("unit ")]
        units = random.Random(0).choices(timed, k=total)
        wall = simulate(units, int(ranks))
        print(
            f"n={n}, {ranks} ranks, simulated from {len(timed)} measured units:"
            f" {wall:.0f} s, {sum(units) / int(ranks) / wall:.1%} efficient"
        )


def invent_checkpoint(path: Path, units: int, *options: str) -> None:
    """Random tallies and times of the size of n = 27's, saved a thousand at a time by 128 hosts."""
    Timed(SQMPI, 27, "-q", "--max-time", "0s", "--checkpoint", path, *options).wait()
    part_of = next(line for line in lines_of(path) if line.startswith("part-of"))
    draw = random.Random(0)
    witness = (
        "by host=node{:04}.example.org kernel=avx512-extended commit=8cdbebc68361 run=5e1f09aa\n"
    )
    with path.open("ab") as file:
        for first in range(0, units, 1024):
            records = (
                ("" if unit % 8 else witness.format(unit // 8 % 128))
                + f"unit {unit} {draw.randrange(10**8, 10**9) * 8} {draw.uniform(1, 9):.6f}\n"
                for unit in range(first, first + 1024)
            )
            file.write(gzip.compress((part_of + "".join(records)).encode(), 6))


def files(_: argparse.Namespace, folder: Path) -> None:
    for bits in (19, 20):
        path = folder / f"{bits}.ckpt.gz"
        invent_checkpoint(path, 1 << bits)
        print(f"2^{bits} units: {path.stat().st_size / 2**20:.1f} MiB")
        for name, words in {
            "status": ["status", path],
            "resume": [27, "--checkpoint", path, "--max-time", "0s"],
            "merge": ["merge", "-o", folder / f"{bits}-merged.ckpt.gz", path],
        }.items():
            usage = Timed(SQMPI, *words, "-q").wait()
            print(
                f"  {name}: {usage.wall:.2f} s ({usage.cpu:.2f} of CPU), {usage.mebibytes:.0f} MiB"
            )
        merged = folder / f"{bits}-merged.ckpt.gz"
        print(f"  as sqmpi writes it: {merged.stat().st_size / 2**20:.1f} MiB")
    second = folder / "second.ckpt.gz"
    invent_checkpoint(second, 1 << 20, "--double-check")
    usage = Timed(SQMPI, "status", folder / "20.ckpt.gz", second).wait()
    assert "plans       agree" in usage.out
    print(
        f"status of both plans: {usage.wall:.2f} s ({usage.cpu:.2f} of CPU),"
        f" {usage.mebibytes:.0f} MiB"
    )
