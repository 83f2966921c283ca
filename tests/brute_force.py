"""The rules of the game, as slowly and plainly as they can be written. Squares count from 1."""

import functools
import itertools

LINES = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
SYNONYMS = {
    "superqueen": "queen+leaper:1,2",
    "queen+camel": "queen+leaper:1,3",
    "queen+giraffe": "queen+leaper:1,4",
    "queen+zebra": "queen+leaper:2,3",
    "queen+nightrider": "queen+rider:1,2",
}
PIECES = ["queen"] + [
    f"queen+{kind}:{r},{s}"
    for kind in ("leaper", "rider")
    for r, s in itertools.combinations(range(1, 7), 2)
]


def leaps(n, piece):
    if piece == "queen":
        return []
    kind, lengths = SYNONYMS.get(piece, piece).split(":")
    r, s = map(int, lengths.split(","))
    repeats = {"queen+leaper": 1, "queen+rider": n}[kind]
    return [
        (down * far, across * far)
        for a, b in [(r, s), (s, r)]
        for down, across in itertools.product((a, -a), (b, -b))
        for far in range(1, repeats + 1)
    ]


@functools.cache
def attacked(n, piece, board, square):
    moves = [(a * far, b * far) for a, b in LINES for far in range(1, n)]
    moves += leaps(n, piece)
    reached = {(square[0] + a, square[1] + b) for a, b in moves}
    if board == "torus":
        reached = {((row - 1) % n + 1, (column - 1) % n + 1) for row, column in reached}
    return reached - {square}


def is_valid(n, piece, board, squares):
    return all(b not in attacked(n, piece, board, a) for a, b in itertools.combinations(squares, 2))


def placements(n, piece, board, k, given=(), blocked=()):
    """Of k pieces, the given ones included, in lexicographic order."""

    def extend(chosen, free):
        if len(chosen) == k:
            yield tuple(sorted(chosen))
            return
        for index, square in enumerate(free):
            if square[0] + (k - len(chosen) - 1) > n:
                return
            lost = attacked(n, piece, board, square)
            yield from extend((*chosen, square), [s for s in free[index + 1 :] if s not in lost])

    if len(given) > k or set(given) & set(blocked) or not is_valid(n, piece, board, given):
        return []
    shut = {*given, *blocked}.union(*(attacked(n, piece, board, square) for square in given))
    free = [s for s in itertools.product(range(1, n + 1), repeat=2) if s not in shut]
    return sorted(extend(tuple(given), free))


def random_marks(random, n, piece, board, most_given, most_blocked):
    """Given pieces that do not attack each other, and blocked squares that are not theirs."""
    squares = list(itertools.product(range(1, n + 1), repeat=2))
    random.shuffle(squares)
    given = []
    for square in squares[:most_given]:
        if is_valid(n, piece, board, [*given, square]):
            given.append(square)
    return given, squares[most_given : most_given + most_blocked]


def as_pairs(squares):
    return " ".join(f"({row},{column})" for row, column in squares)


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
