"""Reads the examples of the colours and necklaces pages, which are drawn alike."""

import itertools
import re

from harness import ROOT, Case


def numbers(text):
    return [int(word) for word in re.findall(r"\d+", text)]


def is_safe(squares):
    return all(
        c != d and abs(r - s) != abs(c - d) for (r, c), (s, d) in itertools.combinations(squares, 2)
    )


def solutions(n):
    return [p for p in itertools.permutations(range(n)) if is_safe(enumerate(p))]


class ColourPage(Case):
    def read(self, method):
        """`rows` and `columns` are the numbers beside the drawing, and `marks` its squares."""
        page = (ROOT / "docs" / "methods" / f"{method}.md").read_text()
        example = page.split("## An example")[1].split("\n## ")[0]
        self.text = " ".join(example.split())
        head, *lines = example.split("```")[1].strip("\n").splitlines()
        self.columns, self.rows = numbers(head), [int(line[0]) for line in lines]
        self.marks = [line.split()[1:] for line in lines]
        self.n = len(lines)
        table = [line.split("|")[1:-1] for line in example.splitlines() if line.startswith("| {")]
        self.table = {numbers(z)[0]: list(map(numbers, cells)) for z, *cells in table}
        self.assertEqual(list(self.table), list(range(1, self.n, 2)))

    def stated(self, pattern):
        return numbers(re.search(pattern, self.text)[0])

    def assert_drawn(self, is_open):
        """Checks each mark against is_open(row, column), and returns the solution in capitals."""
        for (r, row), (c, column) in itertools.product(*map(enumerate, (self.rows, self.columns))):
            expected = "ld"[(row + column) % 2] if is_open(row, column) else "."
            self.assertEqual(self.marks[r][c].lower(), expected, (row, column))
        drawn = tuple(c for line in self.marks for c, mark in enumerate(line) if mark.isupper())
        self.assertIn(drawn, solutions(self.n))
        return drawn

    def placements(self, colour, light_columns):
        """How many a colour has on the drawn board, when light takes those columns."""
        rows = [
            [
                (r, c)
                for c, mark in enumerate(line)
                if mark.lower() == colour and (self.columns[c] in light_columns) == (colour == "l")
            ]
            for r, line in enumerate(self.marks)
            if colour in "".join(line).lower()
        ]
        return sum(map(is_safe, itertools.product(*rows)))

    def assert_table_counts(self, y):
        for z, (light, dark, _) in self.table.items():
            self.assertEqual(light + dark, [self.placements(colour, {y, z}) for colour in "ld"])

    def tallies_by_the_program(self, method):
        """On so small a board each unit is one case, but the units are shuffled."""
        self.sqmpi(self.n, "--piece", "queen", "--method", method, "--checkpoint", "run")
        return sorted(map(int, re.findall(r"^unit \d+ (\d+)", self.text_of("run"), re.MULTILINE)))
