"""The tables in results/ say what their checkpoints do, and both plans of each pair agree."""

import re

from harness import ROOT, Case, published

RESULTS = ROOT / "results"
FOLDER = RESULTS / "checkpoints"
TRIANGLES = {"conflicts": 181499, "engaged": 181500, "components": 181501, "largest": 181502}


def table(name):
    lines = (RESULTS / name).read_text().splitlines()
    rows = [tuple(map(int, line.split())) for line in lines if not line.startswith("#")]
    return {row[0] if len(row) == 2 else row[:-1]: row[-1] for row in rows}


def entries(status):
    """Each (table, index, value) that a finished count gives."""
    n, count = status["n"], int(status["count"])
    quarter = int(status.get("quarter_turn", 0))
    if status["question"] == "conflicts":
        return [
            (f"b{number}.txt", n * (n + 1) // 2 + k, int(value))
            for name, number in TRIANGLES.items()
            for k, value in enumerate(status[name])
        ]
    if "by_pieces" in status and status["piece"] == "queen":
        start = n * (n + 1) // 2
        row = [
            ("b348129.txt", start + k, int(value)) for k, value in enumerate(status["by_pieces"])
        ]
        return [*row, ("b287227.txt", n, count)]
    if "by_pieces" in status:
        by_k = enumerate(status["by_pieces"])
        return [("superqueens-by-k.txt", (n, k), int(value)) for k, value in by_k]
    if "shifts" in status:
        kept = published("A051906")[n] + int(status["shifts"]) + n * n * (count + 2 * quarter)
        return [("b053994.txt", n // 2, kept / (8 * n * n))]
    if "quarter-turn" in status["checkpoint"]:
        return [("b352661.txt", n, quarter / 2)]
    if status["question"] == "symmetric":
        total = published("A051223").get(n)
        of_8 = [("b352663.txt", n, (total - count) / 8)] if total else []
        return [("b352662.txt", n, (count - quarter) / 4), *of_8]
    if status["board"] == "torus":
        return [("torus-superqueens.txt", n, count)]
    return [(f"b{status['sequence'][1:]}.txt", n, count)]


class Results(Case):
    def test_each_pair_of_checkpoints_gives_its_tables_terms(self):
        seconds = sorted(FOLDER.glob("*-double-check*"))
        self.assertEqual(2 * len(seconds), len(list(FOLDER.iterdir())))
        self.assertGreater(len(seconds), 30)
        for second in seconds:
            with self.subTest(second.name):
                first = FOLDER / second.name.replace("-double-check", "")
                status = self.json("status", first, second)
                self.assertIs(status["plans_agree"], True)
                self.assertFalse([plan for plan in status["plans"] if "caution" in plan])
                for name, index, value in entries(status):
                    self.assertEqual(table(name)[index], value, (name, index))

    def test_the_commands_of_the_readme_find_agreeing_plans(self):
        commands = re.findall(
            r"`sqmpi status (checkpoints/\S+)`", (RESULTS / "README.md").read_text()
        )
        self.assertGreater(len(commands), 5)
        for name in commands:
            self.assertIn("\nplans       agree: ", self.out("status", RESULTS / name))

    def test_they_stay_small(self):
        self.assertLess(sum(path.stat().st_size for path in FOLDER.iterdir()), 15 << 20)
