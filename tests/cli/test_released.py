"""Every released checkpoint format and plan still opens, and resumes to the right result.

The files in fixtures/checkpoints were written by releases, and must never be rewritten. A new
format or plan version adds its own.
"""

import gzip
import re
import shutil

from harness import ROOT, TESTS, Case, published

FOLDER = TESTS / "fixtures" / "checkpoints"

# A file is named for its format and plan versions (f1p1), and one of these: a command, and its
# result as a key of published.tsv.
PROBLEMS = {
    "halves-even": ("16", "A051223", 16),
    "halves-odd": ("17", "A051223", 17),
    "halves-queens": ("14 --piece queen", "A000170", 14),
    "colours-even": ("16 --piece queen", "A000170", 16),
    "colours-odd": ("15 --piece queen", "A000170", 15),
    "colours-superqueens": ("14", "A051223", 14),
    "colours-conflicts": ("conflicts 13", "A000170", 13),
    "backtrack-plain": ("13", "A051223", 13),
    "backtrack-torus": ("13 --piece queen --board torus", "A051906", 13),
    "backtrack-pieces": ("8 -k 5 --piece queen", "A348129", (8, 5)),
    "backtrack-conflicts": ("conflicts 11", "A000170", 11),
    "backtrack-symmetric": ("classes 18", "A051224", 18),
}


def versions_in(text):
    method, version = re.search(r"plan method=(\w+) version=(\d+)", text).groups()
    return text.partition("\n")[0], method, version


class Released(Case):
    def test_half_finished_checkpoints_resume(self):
        seen = set()
        for path in sorted(FOLDER.iterdir()):
            name = path.name.partition("-")[2].removesuffix(".ckpt.gz")
            command, sequence, key = PROBLEMS[name]
            classes = name.endswith("symmetric")
            copy = self.folder / f"{path.name}{'-symmetric' if classes else ''}.ckpt.gz"
            shutil.copy(path, copy)
            with self.subTest(path.name):
                status = self.json("status", copy)
                self.assertEqual(2 * status["units_done"], status["units_total"])
                self.sqmpi("verify", "--all", copy)
                result = self.json(*command.split(), "--checkpoint", f"{path.name}.ckpt.gz")
                found = result["fundamental" if classes else "count"]
                self.assertEqual(int(found), published(sequence)[key])
                self.assertTrue(copy.read_bytes().startswith(path.read_bytes()))
                self.assertTrue(self.json("status", copy)["complete"])
            seen.add(name)
        self.assertEqual(seen, set(PROBLEMS))

    def test_todays_versions_have_fixtures(self):
        kept = {versions_in(gzip.decompress(p.read_bytes()).decode()) for p in FOLDER.iterdir()}
        for method in ("halves", "colours", "backtrack"):
            self.sqmpi("12", "--method", method, "--checkpoint", method)
            self.assertIn(versions_in(self.text_of(method)), kept)

    def test_the_plan_of_a_large_board_is_unchanged(self):
        finished = ROOT / "results" / "sqmpi-superqueen-24.ckpt.gz"
        self.sqmpi("24", "--shard", f"{self.random.randrange(32768)}/32768", "--checkpoint", "c")
        result = self.json("merge", "-o", "both", finished, "c")
        self.assertEqual((result["confirmed"], result["published"]), (2, "agrees"))
