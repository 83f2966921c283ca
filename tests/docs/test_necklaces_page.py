"""The example of docs/methods/necklaces.md, recomputed."""

import itertools

from docs.colour_pages import ColourPage, solutions


def turns_and_reflections(lines, n):
    """Of a set of lines on a ring, keeping their parity."""
    moves = itertools.product((1, -1), range(0, n, 2))
    return {frozenset((way * line + by) % n for line in lines) for way, by in moves}


def images(lines, parity, n):
    """Of the pattern that the light lines make in one family."""
    beads = {line - parity for line in lines if line % 2 == parity}
    return turns_and_reflections(beads, n) | turns_and_reflections(set(range(0, n, 2)) - beads, n)


def cut_solutions(n, x, y):
    """Those of a case, as (Z, top, left)."""
    for solution, top, left in itertools.product(solutions(n), range(n), range(n)):
        queens = [((r + top) % n, (c + left) % n) for r, c in enumerate(solution)]
        light = {r: c for r, c in queens if (r + c) % 2 == 0}
        if set(light) == set(x) and y in light.values():
            yield sum(light.values()) - y, top, left


class Page(ColourPage):
    def test_the_example(self):
        self.read("necklaces")
        index, n, *x, y = self.stated(r"Case \d+ of n = \d+ is X = .*? Y = \{\d\}")
        # Case 0 has no light queen. The next ones have row 0, and each odd row in turn.
        self.assertEqual((n, x, y), (self.n, [0, 2 * index - 1], 0))
        cuts = self.stated(r"its board \(.*?\)")
        for lines, cut in zip((self.rows, self.columns), cuts, strict=True):
            self.assertEqual(lines, [(cut + i) % n for i in range(n)])

        def is_open(row, column):
            light = (row + column) % 2 == 0
            return light == (row in x) and (column % 2 or light == (column == y))

        self.assert_drawn(is_open)
        self.assert_table_counts(y)
        for top in self.stated(r"Boards \(.*? only")[::2]:
            self.assertEqual([row for i in range(n) if (row := (top + i) % n) in x], x[::-1])

        found = sorted(cut_solutions(n, x, y))
        boards = [cut for board in sorted(one[1:] for one in found) for cut in board]
        self.assertEqual(self.stated(r"Of all \d+ boards.*? have"), [n * n, *boards])
        for z, ((light,), (dark,), product) in self.table.items():
            self.assertEqual(product, [light * dark])
            self.assertEqual(product, [found.count((z, *cuts))])
            # All four families have the same images, so their keys tie.
            for lines, parity in ((x, 0), (x, 1), ([z], 1)):
                self.assertEqual(images(lines, parity, n), images([y], 0, n))
        factors = [len(found), 48 // 4, len(turns_and_reflections(x, n)), len(images([y], 0, n))]
        tally = factors[0] * factors[1] * factors[2] * factors[3]
        self.assertEqual(self.stated(r"one image, or .*? of Y"), factors[1:])
        self.assertEqual(self.stated(r"its tally is .*?\."), [*factors, tally])
        whole = [n, 2 * tally, 12, n * n, len(solutions(n))]
        self.assertEqual(self.stated(r"Q\(6\) = .*?\."), whole)
        self.assertEqual(self.tallies_by_the_program("necklaces"), [0, 0, tally, tally])
