"""results/referee.c, built as a stranger would build it, against the program."""

import gzip
import re
import shutil
import subprocess
import tempfile
import zlib
from pathlib import Path

from harness import QUEENS, ROOT, SUPERQUEENS, TESTS, Case, published

SOURCE = ROOT / "results" / "referee.c"
RELEASED = TESTS / "fixtures" / "checkpoints"
LEAPERS = [f"queen+leaper:{near},{far}" for far in range(2, 7) for near in range(1, far)]
DISAGREES, REFUSED, NO_OUTPUT, UNFINISHED = 1, 2, 74, 75


def tallies_in(text):
    return {int(unit): int(tally) for unit, tally in re.findall(r"(?m)^unit (\d+) (\d+) ", text)}


def with_tally(text, unit, tally):
    return re.sub(rf"(?m)^unit {unit} \d+", f"unit {unit} {tally}", text)


def header_of(text):
    return "".join(text.splitlines(keepends=True)[:3])


def part_of(text):
    return f"part-of {zlib.crc32(header_of(text).encode()):08x}\n"


def edited(text, old, new):
    """The same checkpoint under a header with one change."""
    assert old in header_of(text), old
    header = header_of(text).replace(old, new)
    return text.replace(header_of(text), header).replace(part_of(text), part_of(header))


class Refereed(Case):
    @classmethod
    def setUpClass(cls):
        folder = Path(tempfile.mkdtemp(prefix="sqmpi-referee-"))
        cls.addClassCleanup(shutil.rmtree, folder)
        cls.program = folder / "referee"
        subprocess.run(["cc", "-O2", "-o", cls.program, SOURCE], check=True)

    def referee(self, text, *arguments, code=0, stdout=subprocess.PIPE):
        command = [self.program, *map(str, arguments)]
        data = text.encode() if isinstance(text, str) else text
        done = subprocess.run(
            command, input=data, stdout=stdout, stderr=subprocess.PIPE, check=False, timeout=600
        )
        self.assertEqual(done.returncode, code, done.stderr)
        compared = not arguments or f"\nunit {arguments[0]} ".encode() in data
        self.assertEqual(bool(done.stderr), code != 0 or not compared, done.stderr)
        return (done.stdout or b"").decode(), done.stderr.decode(errors="replace")

    def assert_prints(self, number, text, *arguments, code=0):
        self.assertEqual(self.referee(text, *arguments, code=code)[0], f"{number}\n")

    def assert_no_answer(self, cause, text, *arguments, code=REFUSED):
        out, err = self.referee(text, *arguments, code=code)
        self.assertEqual(out, "")
        self.assertIn(cause, err)

    def counted(self, *arguments, **options):
        """The text of a new checkpoint, which is left in the file c."""
        (self.folder / "c").unlink(missing_ok=True)
        self.sqmpi(*arguments, "--checkpoint", "c", **options)
        return self.text_of("c")

    def by_halves(self, n, piece, second, *arguments):
        plan = ["--method", "halves"] + ["--double-check"] * second
        return self.counted(n, "--piece", piece, *plan, *arguments)

    def test_it_is_short_and_compiles_without_a_warning(self):
        self.assertLessEqual(len(SOURCE.read_text().splitlines()), 300)
        self.assertNotIn('#include "', SOURCE.read_text())
        warnings = ["-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
        subprocess.run(["cc", *warnings, "-fsyntax-only", SOURCE], check=True)

    # Counting a unit again.

    def test_every_unit_of_small_boards(self):
        boards = [(n, "queen") for n in (4, 5, 6, 7, 10, 11)] + [(13, "superqueen")]
        for n, piece in boards:
            for second in (False, True):
                with self.subTest(n=n, second=second):
                    text = self.by_halves(n, piece, second)
                    for unit, tally in tallies_in(text).items():
                        self.assert_prints(tally, header_of(text), unit)

    def test_random_units_of_every_piece(self):
        for piece in ["queen", *LEAPERS]:
            sizes = self.random.choice([12, 14, 16]), self.random.choice([11, 13, 15])
            for n, second in zip(sizes, self.random.sample([False, True], 2), strict=True):
                unit = self.random.randrange(64)
                with self.subTest(n=n, piece=piece, second=second, unit=unit):
                    text = self.by_halves(n, piece, second, "--shard", f"{unit}/64")
                    self.assert_prints(tallies_in(text)[unit], text, unit)

    def test_boards_whose_lists_are_split_many_times(self):
        for n, units in (17, 64), (18, 256), (19, 512), (20, 1024):
            second, unit = self.random.random() < 0.5, self.random.randrange(units)
            with self.subTest(n=n, second=second, unit=unit):
                text = self.by_halves(n, "superqueen", second, "--shard", f"{unit}/{units}")
                self.assert_prints(tallies_in(text)[unit], text, unit)

    def test_units_that_releases_counted(self):
        for path in sorted(RELEASED.glob("f?p1*-halves-*")):
            with self.subTest(path.name):
                text = gzip.decompress(path.read_bytes()).decode()
                unit, tally = self.random.choice(sorted(tallies_in(text).items()))
                if " given=" in text or " blocked=" in text:
                    self.assertEqual(self.referee(text, unit, code=2)[0], "")
                else:
                    self.assert_prints(tally, text, unit)

    def test_a_wrong_tally_is_caught_in_its_own_unit(self):
        for second in (False, True):
            text = self.by_halves(14, "superqueen", second)
            right = tallies_in(text)
            unit, other = self.random.sample(range(64), 2)
            wrong = f"unit {unit} {right[unit] + 2**64} 0.000001\n"
            for planted in with_tally(text, unit, right[unit] + 8), text + wrong:
                self.assert_prints(right[unit], planted, unit, code=DISAGREES)
                self.assert_prints(right[other], planted, other)
            wrong_first = header_of(text) + wrong + text
            self.assert_prints(right[unit], wrong_first, unit, code=DISAGREES)
            self.assert_prints(right[unit], wrong_first + "distrust host=unknown\n", unit)

    def test_what_it_cannot_count_again(self):
        text = self.by_halves(12, "queen", False)
        for old, new in [
            ("method=halves", "method=colours"),
            ("version=1", "version=2"),
            ("version=1", "version=10"),
            ("board=plain", "board=torus"),
            ("piece=queen", "piece=queen+rider:1,2"),
            ("piece=queen", "piece=queen+leaper:1,7"),
            ("piece=queen", "piece=rook"),
            ("pieces=12", "pieces=11"),
            ("n=12 pieces=12", "n=33 pieces=33"),
            ("n=12 pieces=12", "n=3 pieces=3"),
            ("question=count", "question=count given=4"),
            ("question=count", "question=count blocked=0,2"),
            ("divisor=1", "divisor=10"),
        ]:
            with self.subTest(new):
                self.assert_no_answer("can be counted again", edited(text, old, new), 5)
        self.assert_no_answer("number of units", edited(text, "units=64", "units=128"), 5)
        self.assert_no_answer("no unit 64", text, 64)
        for arguments in ["-1"], ["5x"], [""], ["5", "6"], [2**64 + 5], ["--help"]:
            self.assert_no_answer("usage", text, *arguments)

    # Adding up.

    def test_the_published_checkpoints(self):
        paths = sorted(ROOT.glob("results/sqmpi-*.ckpt.gz"))
        self.assertGreaterEqual(len(paths), 2)
        for path in paths:
            piece, n = re.match(r"sqmpi-(\w+)-(\d+)", path.name).groups()
            count = published({"queen": QUEENS, "superqueen": SUPERQUEENS}[piece])[int(n)]
            self.assert_prints(count, gzip.decompress(path.read_bytes()))

    def test_every_kind_of_count(self):
        methods = ("halves", "colours", "necklaces", "cover", "backtrack")
        for problem in [
            *(f"12 --piece queen --method {method}" for method in methods),
            "1",
            "3",
            "8 -k 5",
            "13 --piece queen --board torus",
            "11 --piece queen+rider:1,3",
            "10 --piece queen --given (1,3) --blocked (5,5)(9,2)",
        ]:
            with self.subTest(problem):
                plan = ["--double-check"] * self.random.randrange(2)
                text = self.counted(*problem.split(), *plan)
                self.assert_prints(self.json("status", "c")["count"], text)

    def test_a_file_of_format_1_that_was_resumed(self):
        shutil.copy(RELEASED / "f1p1-colours-odd.ckpt.gz", self.folder / "c")
        self.assert_no_answer("unfinished", self.text_of("c"), code=UNFINISHED)
        self.sqmpi("15", "--piece", "queen", "--checkpoint", "c")
        self.assertEqual(self.text_of("c").count("sqmpi-checkpoint"), 2)
        self.assert_prints(published(QUEENS)[15], self.text_of("c"))

    def test_units_that_were_counted_twice(self):
        count = published(SUPERQUEENS)[14]
        self.assert_prints(count, self.counted("14", "--audit", "100%"))
        self.sqmpi("verify", "c", "--sample", 9, "--checkpoint", "verified")
        self.sqmpi("merge", "-o", "c", "verified")
        self.assertIn("kernel=plain", self.text_of("c"))
        self.assert_prints(count, self.text_of("c"))

    def test_shards_that_were_joined_by_cat(self):
        problem = ["12", "--piece", "queen+leaper:2,3", "--method", "halves"]
        shards = [self.counted(*problem, "--shard", f"{i}/2") for i in range(2)]
        self.assert_no_answer("unfinished", shards[0], code=UNFINISHED)
        self.assert_prints(self.json(*problem)["count"], "".join(shards))

    def test_strikes_and_distrust_in_any_order(self):
        text = self.counted("14")
        unit = self.random.randrange(64)
        self.rewrite("edited", with_tally(text, unit, 2**70 + 8))
        self.sqmpi("merge", "-o", "c", "edited", code=1)
        self.assert_no_answer(f"unit {unit} is in dispute", self.text_of("c"), code=DISAGREES)
        self.assert_counts(14, "--checkpoint", "c")
        settled = self.text_of("c")
        self.assertIn(f"\nstrike {unit} ", settled)
        self.assert_prints(5180, settled)

        # Each line becomes a part of its own, under the witness that it had.
        parts, by = ["by host=liar kernel=x\nunit 3 8888 0.000001\n"], ""
        for line in settled.splitlines(keepends=True):
            by = line if line.startswith("by ") else "" if line.startswith("part-of") else by
            if line.startswith(("unit ", "strike ")):
                parts.append(by + line)
        parts += ["unit 4 8888 0.000001\n", "distrust host=unknown\n"]
        for objection, code in ("host=liar kernel=x", 0), ("host=liar", DISAGREES):
            for _ in range(5):
                shuffled = self.random.sample([*parts, f"distrust {objection}\n"], len(parts) + 1)
                whole = part_of(text).join([header_of(text), *shuffled])
                self.assertEqual(self.referee(whole, code=code)[0], "" if code else "5180\n")

    def test_a_unit_whose_witness_is_distrusted_is_missing(self):
        text = self.counted("14")
        witness = re.search(r"(?m)^by (.*)", text)[1]
        self.assert_no_answer("unfinished", f"{text}distrust {witness}\n", code=UNFINISHED)

    def test_a_rank_that_an_audit_caught(self):
        env = {"RIGGED_SECONDS": "0.01", "RIGGED_RANK": "1"}
        text = self.counted("18", "--audit", "100%", rigged="lie", ranks=3, env=env)
        self.assertIn("\ndistrust ", text)
        self.assert_prints(published(SUPERQUEENS)[18], text)

    def test_sums_of_128_bits(self):
        header = header_of(self.by_halves(4, "queen", False))

        def holding(*tallies):
            return header + "".join(f"unit {u} {t} 0.000001\n" for u, t in enumerate(tallies))

        large = [10**38 - 1] * 3
        room = 2**128 - 1 - sum(large)
        self.assert_prints(2**128 - 1, holding(*large, room, 0, 0))
        self.assert_no_answer("overflows", holding(*large, room, 0, 1))
        self.assert_no_answer("cannot understand", holding(2**128, 0, 0, 0, 0, 0))

    def test_a_sum_that_the_divisor_does_not_divide(self):
        text = self.counted("12", "--piece", "queen", "--method", "colours")
        planted = with_tally(text, 7, tallies_in(text)[7] + 1)
        self.assert_no_answer("divisor", planted, code=DISAGREES)

    def test_what_it_does_not_understand(self):
        text, other = self.by_halves(12, "queen", False), self.by_halves(12, "queen", True)
        headers = [
            ("checkpoint 2", "checkpoint 3"),
            ("question=count", "question=conflicts"),
            ("question=count", "question=count colour=red"),
            ("version=1", "version=1 variant=third"),
            ("width=1", "width=2"),
            ("divisor=1", "divisor=0"),
            ("divisor=1", "divisor=1 factor=2"),
            ("units=64", "units=0"),
            ("units=64", f"units={2**64 + 64}"),
        ]
        lines = ["", "bonus 8", "unit 5 440", "unit 5 -440 0.000001", "unit 5 440,0 0.000001"]
        lines += ["unit 5 440 0.1", "unit 5 440 0.000001 8", "strike 5", "strike 05 1", "distrust"]
        lines += ["part-of 00000000", header_of(other).splitlines()[2]]
        for cause, bad in [
            *(("header", edited(text, old, new)) for old, new in headers),
            *(("cannot understand", f"{text}{line}\n") for line in lines),
            ("cannot understand", text + other),
            ("cannot understand", text[:-1]),
            ("no unit 64", f"{text}unit 64 0 0.000001\n"),
            ("header", text.replace("\n", "\r\n")),
            ("no text", f"{text}\0unit 5 8 0.000001\n"),
            ("no text", gzip.compress(text.encode(), mtime=0)),
            ("no text", ""),
        ]:
            with self.subTest(cause=cause, start=bad[:150], end=bad[-40:]):
                self.assert_no_answer(cause, bad)
                self.assert_no_answer(cause, bad, 5)

    def test_merge_rids_a_file_of_another_problem(self):
        self.rewrite("mixed", self.counted("12") + self.counted("13"))
        self.sqmpi("merge", "-o", "clean", "mixed")
        self.assert_prints(published(SUPERQUEENS)[12], self.text_of("clean"))

    def test_an_answer_that_cannot_be_written(self):
        with open("/dev/full", "wb") as full:
            self.referee(self.counted("12"), code=NO_OUTPUT, stdout=full)
