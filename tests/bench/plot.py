#!/usr/bin/env python3
"""Draws the table of core-seconds in docs/performance.md as docs/performance.svg."""

import math
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
COLOURS = {"sqmpi": "#0057b7", "ColorSplit": "#00804a", "Kluev": "#b85c00", "textbook": "#666666"}
LEFT, TOP, WIDTH, HEIGHT, GAP = 64, 34, 300, 300, 70
FIRST_N, LAST_N = 18, 30
LOWEST_DECADE, HIGHEST_DECADE = -1, 15


def read_series() -> dict[str, list[tuple[int, str]]]:
    text = (DOCS / "performance.md").read_text()
    table = text[text.index("| n |") :].partition("\n\n")[0].splitlines()
    head, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table)
    return {
        name: [(int(row[0]), row[column]) for row in rows if row[column]]
        for column, name in enumerate(head)
        if column
    }


def place(left: int, n: int, decade: float) -> tuple[int, int]:
    x = left + WIDTH * (n - FIRST_N) / (LAST_N - FIRST_N)
    y = TOP + HEIGHT * (HIGHEST_DECADE - decade) / (HIGHEST_DECADE - LOWEST_DECADE)
    return round(x), round(y)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "black") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def axes(left: int, title: str) -> list[str]:
    parts = [label(left + WIDTH / 2, TOP - 14, f"{title}: core-seconds against n")]
    for decade in range(0, HIGHEST_DECADE, 2):
        x, y = place(left, FIRST_N, decade)
        parts.append(f'<path d="M{x} {y}h{WIDTH}" stroke="#ddd"/>')
        parts.append(label(x - 10, y + 4, f"1e{decade}", "end"))
    for n in range(FIRST_N, LAST_N + 1, 2):
        parts.append(label(place(left, n, 0)[0], TOP + HEIGHT + 26, str(n)))
    return parts


def curve(left: int, program: str, cells: list[tuple[int, str]]) -> list[str]:
    colour = COLOURS[program]
    points = [place(left, n, math.log10(float(cell.lstrip("~")))) for n, cell in cells]
    line = " ".join(f"{x},{y}" for x, y in points)
    parts = [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.5"/>']
    for (x, y), (_, cell) in zip(points, cells, strict=True):
        fill = "white" if cell.startswith("~") else colour
        parts.append(f'<circle cx="{x}" cy="{y}" r="3.5" fill="{fill}" stroke="{colour}"/>')
    return parts


def main() -> None:
    parts = []
    for left, piece in [(LEFT, "Superqueens"), (LEFT + WIDTH + GAP, "Queens")]:
        parts += axes(left, piece)
        series = [item for item in read_series().items() if item[0].startswith(piece)]
        for line, (name, cells) in enumerate(reversed(series)):
            program = name.split()[-1]
            parts += curve(left, program, cells)
            parts.append(
                label(left + 6, TOP + 33 + 18.5 * line, program, "start", COLOURS[program])
            )
    size = f'width="{LEFT + 2 * WIDTH + GAP + 24}" height="{TOP + HEIGHT + 40}"'
    (DOCS / "performance.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">\n'
        f'<rect {size} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


if __name__ == "__main__":
    main()
