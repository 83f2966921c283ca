"""solve --complete: on published boards with blocked squares, and large ones with given pieces."""

import argparse
import gzip
import json
import random
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path

import brute_force
from bench.timing import Timed
from harness import SQMPI

Square = tuple[int, int]


def start_solving(options: argparse.Namespace, *words: object) -> Timed:
    """Exit 1 is an answer here, and the shell keeps Timed from taking it for a failure."""
    solve = [SQMPI, "solve", "--complete", "--json", "-q", "--max-time", f"{options.seconds}s"]
    return Timed(
        "sh", "-c", '"$@" || test $? = 1 -o $? = 75', "-", *solve, *words, core=options.core
    )


def verdict_of(out: str, n: int, piece: str, kept: list[Square], blocked: list[Square]) -> str:
    """fits, none or unknown. It fails if a formation breaks a rule."""
    answer = json.loads(out)
    if "squares" not in answer:
        return str(answer["completion"])
    squares = {(row, column) for row, column in answer["squares"]}
    slopes = [(1, 0), (0, 1), (1, 1), (1, -1)]
    leaps = {(r + a, c + b) for r, c in squares for a, b in brute_force.leaps(n, piece)}
    if (
        any(len({down * r + across * c for r, c in squares}) != n for down, across in slopes)
        or not all(1 <= line <= n for square in squares for line in square)
        or not squares.issuperset(kept)
        or not squares.isdisjoint({*blocked, *leaps})
    ):
        sys.exit(f"a wrong formation: {out}")
    return "fits"


def published_verdicts(path: str) -> dict[str, str]:
    """By file name, from CSPLib's run-aspbenchmarks-lingeling-python.txt.gz."""
    text = gzip.decompress(Path(path).read_bytes()).decode()
    runs = re.findall(r" (UN)?SATISFIABLE .*/(.*\.param)\.result", text)
    return {name: "none" if denied else "fits" for denied, name in runs}


def summary(seconds: list[float]) -> str:
    return (
        f"{sum(seconds):.2f} s, mean {sum(seconds) / len(seconds):.3f}, longest {max(seconds):.2f}"
    )


def complete(options: argparse.Namespace, folder: Path) -> None:
    """Each size is a folder of CSPLib 080's .param files. It fails if two verdicts differ."""
    paths = [path for name in options.sizes for path in sorted(Path(name).glob("[!.]*.param"))]
    if not paths:
        sys.exit("name a folder of .param files, from https://www.csplib.org/Problems/prob080")
    published = published_verdicts(options.verdicts) if options.verdicts else None
    ours, theirs, verdicts = defaultdict(list), defaultdict(list), defaultdict(list)
    for path in paths:
        n, *numbers = map(int, re.findall(r"\d+", path.read_text()))
        (folder / "numbers").write_text(" ".join(map(str, [n, *numbers])))
        solving = start_solving(options, "-n", n, "--piece", "queen", "--blocked", f"@{path}")
        fed = ["sh", "-c", 'exec "$@" <"$0"', folder / "numbers"]
        other = options.beside and Timed(
            *fed, *shlex.split(options.beside.format(n=n)), core=options.core
        )
        usage, beside = solving.wait(), other and other.wait()
        blocked = list(zip(numbers[::2], numbers[1::2], strict=True))
        verdict = verdict_of(usage.out, n, "queen", [], blocked)
        opinions = {verdict, published[path.name] if published else verdict}
        if beside:
            opinions.add(beside.out.split()[0])
        if {"fits", "none"} <= opinions:
            sys.exit(f"{path}: sqmpi says {verdict}, and is contradicted")
        for group in (f"n={n}", "in all"):
            verdicts[group].append(verdict)
            ours[group].append(usage.cpu)
            theirs[group] += [beside.cpu] if beside else []
    for group in sorted(ours, key=lambda group: (len(group), group)):
        counts = [f"{verdicts[group].count(word)} {word}" for word in ("fits", "none", "unknown")]
        line = f"{group}: {', '.join(counts)}; {summary(ours[group])}"
        if options.beside:
            ratio = sum(theirs[group]) / sum(ours[group])
            line += f"; beside it {summary(theirs[group])}, which is {ratio:.2f} times as long"
        print(line)


def given(options: argparse.Namespace, folder: Path) -> None:
    """A size is N:K, for K pieces drawn from a random solution. Each is timed on five boards."""
    for size in options.sizes:
        n, pieces = map(int, size.split(":"))
        game = ["-n", n, "--piece", options.piece]
        usages, verdicts = [], []
        for seed in range(5):
            known = json.loads(Timed(SQMPI, "solve", *game, "--seed", seed, "--json").wait().out)
            kept = random.Random(seed).sample([(r, c) for r, c in known["squares"]], pieces)
            (folder / "given").write_text(brute_force.as_pairs(kept))
            usages.append(start_solving(options, *game, "--given", f"@{folder}/given").wait())
            verdicts.append(verdict_of(usages[-1].out, n, options.piece, kept, []))
        if "none" in verdicts:
            sys.exit(f"{size}: a part of a solution was said to have no completion")
        print(
            f"n={n} {options.piece}, {pieces} given: {verdicts.count('fits')} of 5 completed in"
            f" {summary([usage.cpu for usage in usages])},"
            f" {max(usage.mebibytes for usage in usages):.0f} MiB",
            flush=True,
        )
