"""Every released checkpoint format and plan still opens, and resumes to the right result.

The files in fixtures/checkpoints were written by releases, and must never be rewritten. A new
format or plan version adds its own.
"""

import gzip
import itertools
import re
import shutil

from harness import ROOT, TESTS, Case, published

FOLDER = TESTS / "fixtures" / "checkpoints"

# A file is named for its format and plan versions (f1p1, or f2p1s for a second plan), and one of
# these: a command, and its result.
PROBLEMS = {
    "halves-even": ("16", published("A051223")[16]),
    "halves-odd": ("17", published("A051223")[17]),
    "halves-queens": ("14 --piece queen", published("A000170")[14]),
    "colours-even": ("16 --piece queen", published("A000170")[16]),
    "colours-odd": ("15 --piece queen", published("A000170")[15]),
    "colours-superqueens": ("14", published("A051223")[14]),
    "colours-conflicts": ("conflicts 13", published("A000170")[13]),
    "halves-leaper": ("15 --piece queen+leaper:2,5", 125864),  # OEIS A189869
    "necklaces-even": ("16 --piece queen", published("A000170")[16]),
    "cover-torus": ("17 --piece queen --board torus", published("A051906")[17]),
    "cover-rider": ("13 --piece queen+rider:1,3", 116),  # OEIS A189873
    # By brute_force.py.
    "cover-marked": ("12 --piece queen --given (1,3) --blocked (5,5)(9,2)", 944),
    "cover-centre": ("11 --piece queen --given f6", 216),
    "cover-corner": ("13 --piece queen --board torus --given a1", 348),
    "backtrack-marked": ("9 -k 6 --piece queen --given e5", 15448),
    "backtrack-plain": ("13", published("A051223")[13]),
    "backtrack-torus": ("13 --piece queen --board torus", published("A051906")[13]),
    "backtrack-pieces": ("8 -k 5 --piece queen", published("A348129")[(8, 5)]),
    "backtrack-conflicts": ("conflicts 11", published("A000170")[11]),
    "backtrack-symmetric": ("classes 18", published("A051224")[18]),
    "sieve-range": ("9 -k all --piece queen", 915442),  # the sum of row 9 of OEIS A348129
    "sieve-pieces": ("10 -k 5 --piece queen", published("A348129")[(10, 5)]),
    # By the backtracking method.
    "sieve-torus": ("11 -k 5 --board torus", 640574),
    "sieve-marked": ("9 -k 2..6 --piece queen --given e5 --blocked a1", 34256),
    # By the cover method.
    "halves-blocked": ("14 --blocked a1", 5092),
    "halves-given": ("15 --given h8", 1740),
    "halves-lopsided": ("15 --blocked a2,c7", 29384),
    "colours-marked": ("12 --piece queen --given (1,3) --blocked (5,5)(9,2)", 944),
    "colours-centre": ("11 --piece queen --given f6", 216),
    "turns-symmetric": ("classes 18", published("A051224")[18]),
    "turns-quarter-turn": ("classes 21 --piece queen --by quarter-turn", 704),  # OEIS A033148
    "turns-shifts": ("classes 17 --piece queen --board torus", 97),  # OEIS A053994
}
# The searches of `classes` add these to the checkpoint's name, and give that key as their result.
SEARCHES = {"-symmetric": "fundamental", "-quarter-turn": "quarter_turn", "-shifts": "fundamental"}


def versions_in(text):
    return text.partition("\n")[0], re.search(r"plan (.*) units=", text)[1]


class Released(Case):
    def test_half_finished_checkpoints_resume(self):
        seen = set()
        for path in sorted(FOLDER.glob("*.gz")):
            name = path.name.partition("-")[2].removesuffix(".ckpt.gz")
            command, expected = PROBLEMS[name]
            search = next((suffix for suffix in SEARCHES if name.endswith(suffix)), "")
            copy = self.folder / f"{path.name}{search}.ckpt.gz"
            shutil.copy(path, copy)
            with self.subTest(path.name):
                status = self.json("status", copy)
                self.assertEqual(2 * status["units_done"], status["units_total"])
                self.sqmpi("verify", "--all", copy)
                result = self.json(*command.split(), "--checkpoint", f"{path.name}.ckpt.gz")
                found = result[SEARCHES.get(search, "count")]
                self.assertEqual(int(found), expected)
                self.assertIn(path.read_bytes(), copy.read_bytes())
                self.assertTrue(self.json("status", copy)["complete"])
            seen.add(name)
        self.assertEqual(seen, set(PROBLEMS))

    def test_todays_versions_have_fixtures(self):
        kept = {versions_in(gzip.decompress(p.read_bytes()).decode()) for p in FOLDER.rglob("*.gz")}
        registry = (ROOT / "src" / "method" / "registry.c").read_text()
        methods = re.findall(r"^    DO\((\w+)\)", registry, re.MULTILINE)
        self.assertIn("halves", methods)
        ways = [["--method", method] for method in methods if method != "turns"]
        ways += [["--method", method, "--given", "b1"] for method in ("cover", "backtrack")]
        for name, (way, flags) in enumerate(itertools.product(ways, ([], ["--double-check"]))):
            self.sqmpi("12", "--piece", "queen", *way, *flags, "--checkpoint", name)
            self.assertIn(versions_in(self.text_of(str(name))), kept)
        for name, flags in enumerate([[], ["--double-check"]]):
            self.sqmpi("classes", "12", "--by", "half-turn", *flags, "--checkpoint", name)
            self.assertIn(versions_in(self.text_of(f"{name}-symmetric")), kept)

    def test_the_plan_of_a_large_board_is_unchanged(self):
        finished = ROOT / "results" / "sqmpi-superqueen-24.ckpt.gz"
        self.sqmpi("24", "--shard", f"{self.random.randrange(32768)}/32768", "--checkpoint", "c")
        result = self.json("merge", "-o", "both", finished, "c")
        self.assertEqual((result["confirmed"], result["published"]), (2, "agrees"))
        self.assertEqual((result["units_confirmed"], result["digest"]), (2, "6062af872cc559b8"))

    def test_old_and_new_files_merge_and_verify_together(self):
        old = FOLDER / "f1p1-halves-even.ckpt.gz"
        self.sqmpi("16", "--shard", "1/3", "--checkpoint", "new")
        self.sqmpi("merge", "-o", "both", old, "new", code=75)
        self.assertEqual(self.json("status", "both")["hosts"]["unknown"], 32)
        self.assertIn("32 of 32", self.out("verify", "both", "--host", "unknown"))
        (self.folder / "joined").write_bytes(old.read_bytes() + self.files()["new"])
        for name in ("both", "joined"):
            self.assertNotIn("warning", self.assert_counts(16, "--checkpoint", name))

    def test_a_finished_file_of_format_1_is_left_as_it_is(self):
        shutil.copy(ROOT / "results" / "sqmpi-superqueen-24.ckpt.gz", self.folder)
        before = self.files()
        self.assert_counts(24)
        self.assertEqual(self.files(), before)

    def test_new_shards_take_the_method_of_those_begun(self):
        shutil.copy(FOLDER / "f1p1-halves-queens.ckpt.gz", self.folder / "9-of-12.ckpt.gz")
        shard = ["14", "--piece", "queen", "--shard", "10/12", "--checkpoint"]
        self.assertEqual(self.json(*shard, "10-of-12.ckpt.gz")["method"], "halves")
        self.assertNotEqual(self.json(*shard, "unrelated.ckpt.gz")["method"], "halves")
