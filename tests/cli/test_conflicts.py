"""The conflict triangles."""

import re

import brute_force
from harness import Case, available_isas, held_after, kill_tree, published

TRIANGLES = {
    "conflicts": "A181499",
    "engaged": "A181500",
    "components": "A181501",
    "largest": "A181502",
}


def row(name, n):
    return [published(TRIANGLES[name]).get((n, k)) for k in range(n + 1)]


class Conflicts(Case):
    def test_published_rows(self):
        variants = [["--method", "colours", "--isa", isa] for isa in available_isas()]
        for name in TRIANGLES:
            terms = [term for n in range(15) for term in row(name, n)]
            expected = "".join(f"{index} {term}\n" for index, term in enumerate(terms))
            for variant in variants:
                self.assertEqual(
                    self.out("conflicts", "0..14", "--by", name, "--format", "bfile", *variant),
                    expected,
                )
        reference = self.json("conflicts", "13", "--method", "backtrack")
        for name in TRIANGLES:
            self.assertEqual(list(map(int, reference[name])), row(name, 13))
        self.assertEqual(self.out("conflicts", "7"), "28 0 0 0 0 0 12 0\n")
        self.assertEqual(self.out("conflicts", "0..2"), "0\n1 0\n0 0 0\n")

    def test_superqueens(self):
        for n in (12, 13):
            expected = {name: [0] * (n + 1) for name in TRIANGLES}
            for line in self.out("list", n).splitlines():
                squares = list(enumerate(map(int, line.split()), 1))
                for name, value in brute_force.conflict_statistics(n, squares).items():
                    expected[name][value] += 1
            for method in ("colours", "backtrack"):
                result = self.json("conflicts", n, "--piece", "superqueen", "--method", method)
                self.assertEqual(
                    {name: list(map(int, result[name])) for name in TRIANGLES}, expected
                )

    def test_a_killed_run_resumes_to_the_same_row(self):
        n = 15
        command = ["conflicts", n, "--checkpoint", "c"]
        held = held_after(self.random.randint(1, 60))
        process = self.start(*command, "--save-every", "5ms", "--isa", "portable", **held)
        self.await_progress("c")
        kill_tree(process)
        self.assertFalse(self.json("status", "c")["complete"])
        self.assertEqual(self.out(*command, ranks=2), self.out("conflicts", n))
        largest = self.out(*command, "--by", "largest", rigged="stall")
        self.assertEqual(largest, self.out("conflicts", n, "--by", "largest"))

    def test_each_self_check_fails_a_tampered_row(self):
        self.sqmpi("conflicts", "12", "--checkpoint", "c")
        text = self.text_of("c")
        unit = re.search(r"^unit \d+ (\S+) ", text, re.M)
        for cause, changes in [
            ("different sums", {5: 12}),
            ("one or two engaged", {2: 12, 13 + 2: 12, 26: 12, 39: 12}),
            ("less components", {4: 12, 13 + 5: 12, 26 + 2: 12, 39: 12}),
            ("symmetry demands", {0: 12, 13: 12, 26: 12, 39 + 1: 12}),
            ("contradicts the published", {0: 96, 13: 96, 26: 96, 39 + 1: 96}),
            ("not whole", {0: 1}),
        ]:
            tally = [int(entry) + changes.get(i, 0) for i, entry in enumerate(unit[1].split(","))]
            self.rewrite(
                "c", text[: unit.start(1)] + ",".join(map(str, tally)) + text[unit.end(1) :]
            )
            self.assertIn(cause, self.sqmpi("conflicts", "12", "--checkpoint", "c", code=1)[1])
