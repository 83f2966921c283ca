"""The rules of the game, as slowly and plainly as they can be written. Squares count from 1."""

import functools
import itertools

LEAPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
LINES = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]


@functools.cache
def attacked(n, piece, board, square):
    moves = [(a * far, b * far) for a, b in LINES for far in range(1, n)]
    moves += LEAPS if piece == "superqueen" else []
    reached = {(square[0] + a, square[1] + b) for a, b in moves}
    if board == "torus":
        reached = {((row - 1) % n + 1, (column - 1) % n + 1) for row, column in reached}
    return reached - {square}


def is_valid(n, piece, board, squares):
    return all(b not in attacked(n, piece, board, a) for a, b in itertools.combinations(squares, 2))


def placements(n, piece, board, k):
    """In lexicographic order."""

    def extend(chosen, free):
        if len(chosen) == k:
            yield chosen
            return
        for index, square in enumerate(free):
            if square[0] + (k - len(chosen) - 1) > n:
                return
            lost = attacked(n, piece, board, square)
            yield from extend((*chosen, square), [s for s in free[index + 1 :] if s not in lost])

    return list(extend((), list(itertools.product(range(1, n + 1), repeat=2))))


def least_image(n, squares):
    images = []
    for _ in range(4):
        squares = [(column, n + 1 - row) for row, column in squares]
        images += [tuple(sorted(squares)), tuple(sorted((b, a) for a, b in squares))]
    return min(images)


def conflict_statistics(n, squares):
    pairs = [
        {a, b}
        for a, b in itertools.combinations(squares, 2)
        if (a[0] - a[1] - b[0] + b[1]) % n == 0 or (sum(a) - sum(b)) % n == 0
    ]
    components = []
    for pair in pairs:
        touching = [component for component in components if component & pair]
        components = [c for c in components if c not in touching] + [pair.union(*touching)]
    return {
        "conflicts": len(pairs),
        "engaged": sum(map(len, components)),
        "components": len(components),
        "largest": max(map(len, components), default=1),
    }
