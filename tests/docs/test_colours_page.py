"""The example of docs/methods/colours.md, recomputed."""

from docs.colour_pages import ColourPage, solutions


def weight(solution):
    """By the page's rule for even n."""
    rows = [(row + column) % 2 == 0 for row, column in enumerate(solution)]
    columns = [rows[solution.index(column)] for column in range(len(solution))]
    return weigh(rows, columns)


def weigh(rows, columns):
    def key(bits):
        other = [not bit for bit in bits]
        return min(bits, other, bits[::-1], other[::-1])

    keys = [key(lines[parity::2]) for lines in (columns, rows) for parity in (0, 1)]
    return 0 if columns[-2] or max(keys) > keys[0] else 8 / keys.count(keys[0])


class Page(ColourPage):
    def test_the_example(self):
        self.read("colours")
        index, n, *x = self.stated(r"Case \d+ of n = \d+ is X = \{.*?\}")
        masks = [mask for mask in range(1 << n) if mask.bit_count() == n // 2]
        self.assertEqual((n, masks[index]), (self.n, sum(1 << row for row in x)))
        drawn = self.assert_drawn(lambda row, column: (row in x) == (column % 2 == 0))
        self.assertEqual([s for s in solutions(n) if all(s[row] % 2 == 0 for row in x)], [drawn])

        for y in self.stated(r"With Y = .*?,"):
            self.assertEqual([self.placements("d", {y, z}) for z in self.table], [0, 0, 0])
        (y,) = self.stated(r"That leaves Y = \{\d\}")
        self.assert_table_counts(y)
        rows = [(row in x) == (row % 2 == 0) for row in range(n)]
        for z, cells in self.table.items():
            self.assertEqual(cells[2], [weigh(rows, [column in {y, z} for column in range(n)])])

        total = sum(light * dark * w for (light,), (dark,), (w,) in self.table.values())
        self.assertEqual(total, weight(drawn))
        stated = self.stated(r"add up to .* Q\(6\) = \d+")
        self.assertEqual(stated, [total, 12 * total, len(masks) - 1, n, len(solutions(n))])
        self.assertEqual(self.tallies_by_the_program("colours"), [0] * stated[2] + [stated[1]])
