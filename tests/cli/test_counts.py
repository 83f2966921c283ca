"""Counts, and the forms in which they are asked for and printed."""

import json
import os
import pty

from harness import SANITIZED, SEQUENCES, SUPERQUEENS, Case, available_isas, published

METHODS = {"halves": 15 if SANITIZED else 17, "colours": 13 if SANITIZED else 16, "backtrack": 13}


class Counts(Case):
    def test_published_counts_on_every_kernel(self):
        for piece, sequence in SEQUENCES.items():
            for method, last in METHODS.items():
                expected = "".join(f"{n} {published(sequence)[n]}\n" for n in range(1, last + 1))
                for isa in available_isas():
                    with self.subTest(piece=piece, method=method, isa=isa):
                        chosen = ["--piece", piece, "--method", method, "--isa", isa]
                        out = self.out(f"1..{last}", *chosen, "--no-checkpoint")
                        self.assertEqual(out, expected)

    def test_larger_counts(self):
        for n in (16, 17) if SANITIZED else (18, 19, 20):
            self.assertIn("agrees with the published count", self.assert_counts(n))

    def test_larger_counts_of_queens_by_two_methods(self):
        for n in (15,) if SANITIZED else (17, 18):
            fastest = "by colours" if n % 2 else "by necklaces"
            self.assertIn(fastest, self.assert_counts(n, piece="queen"))
            self.assertIn("by halves", self.assert_counts(n, "--method", "halves", piece="queen"))

    def test_classes(self):
        last = 13 if SANITIZED else 17
        for piece, sequences in {
            "superqueen": ["A051223", "A051224", "A352663", "A352662", "A352661"],
            "queen": ["A000170", "A002562", "A260320", "A260319", "A260318"],
        }.items():
            names = ["total", "fundamental", "orbits-of-8", "orbits-of-4", "orbits-of-2"]
            expected = "".join(
                f"{n} {name} {published(sequence)[n]}\n"
                for n in range(2, last + 1)
                for name, sequence in zip(names, sequences, strict=True)
            )
            self.assertEqual(self.out("classes", f"2..{last}", "--piece", piece), expected)
        single = "total 1\nfundamental 1\norbits-of-8 0\norbits-of-4 0\norbits-of-2 0\n"
        self.assertEqual(self.out("classes", "1"), single)

    def test_classes_reuse_the_counts_checkpoint(self):
        self.assert_counts(14, "--checkpoint", "c.ckpt.gz")
        before = self.files()["c.ckpt.gz"]
        result = self.json("classes", "14", "--checkpoint", "c.ckpt.gz")
        self.assertEqual((result["count"], result["fundamental"]), ("5180", "653"))
        self.assertEqual(self.files()["c.ckpt.gz"], before)
        self.assertEqual(self.json("status", "c-symmetric.ckpt.gz")["count"], "44")
        self.assertFalse(self.json("classes", "16", "--max-time", "0s", code=75)["complete"])

    def test_the_torus(self):
        torus = ["--piece", "queen", "--board", "torus"]
        last = 16 if SANITIZED else 22
        expected = "".join(f"{n} {published('A051906')[n]}\n" for n in range(1, last + 1))
        self.assertEqual(self.out(f"1..{last}", *torus), expected)
        self.assertEqual(self.out("32", *torus), "0\n")

    def test_k_pieces(self):
        for sequence, piece, board in [
            ("A348129", "queen", "plain"),
            ("A172200", "superqueen", "plain"),
            ("A172201", "superqueen", "plain"),
            ("A172518", "queen", "torus"),
            ("A178973", "superqueen", "torus"),
        ]:
            for (n, k), count in published(sequence).items():
                if 1 <= n <= 12:
                    out = self.out(n, "-k", k, "--piece", piece, "--board", board)
                    self.assertEqual(out, f"{count}\n", (sequence, n, k))
        # Two queens, by Lucas's formula, on the widest board.
        self.assertEqual(self.out("32", "-k", 2, "--piece", "queen"), f"{32 * 31 * 30 * 95 // 6}\n")

    def test_a_brief_run_leaves_no_file_and_q_says_nothing(self):
        self.assertEqual(self.sqmpi("count", "10", "-q"), ("4\n", ""))
        self.assertEqual(self.files(), {})

    def test_spellings(self):
        for words in (["-n10"], ["-n=10"], ["--size", " 10 "], ["-n", "10", "count"]):
            self.assertEqual(self.out(*words, "--piece=Amazon"), "4\n")

    def test_n_from_stdin(self):
        texts = ["10", "10\n", "\ufeff10\r\n", "\r\n \t10  \r\n\r\n", "\u00a010\r"]
        for text in texts:
            for encoding in ("utf-8", "utf-16", "utf-16-be"):
                self.assertEqual(self.out(stdin=text.encode(encoding)), "4\n")
        self.assertEqual(self.out(stdin="10..11\n"), "10 4\n11 44\n")

    def test_json(self):
        result = self.json("-n", 14, "--isa", "portable", "--threads", 3)
        expected = {"count": "5180", "complete": True, "method": "halves", "isa": "portable"}
        self.assertEqual({key: result[key] for key in expected}, expected)
        self.assertEqual((result["units_done"], result["threads"]), (result["units_total"], 3))
        self.assertGreater(result["core_seconds"], 0)
        lines = self.out("10..12", "--json").splitlines()
        self.assertEqual([json.loads(line)["count"] for line in lines], ["4", "44", "156"])

    def test_file_names_stay_text_in_json(self):
        name = 'a "b"\\\n\té' + os.fsdecode(b"\xff") + ".gz"
        result = self.json("-n", 10, "--checkpoint", name)
        self.assertEqual(result["checkpoint"], name.replace("\udcff", "\ufffd"))

    def test_a_stopped_range_keeps_its_lines(self):
        out, _ = self.stop_after(2 * 64 + 10, "12..24", "-o", "copy")
        self.assertEqual(out, "".join(f"{n} {published(SUPERQUEENS)[n]}\n" for n in (12, 13)))
        self.assertEqual((self.folder / "copy").read_text(), out)
        self.assertEqual(self.units_done("sqmpi-superqueen-14.ckpt.gz"), 10)

    def test_shards_add_up(self):
        for index in range(3):
            self.assertEqual(self.out("-n", 15, "--shard", f"{index}/3", "--checkpoint", "c"), "")
            status = self.json("status", "c")
            self.assertEqual(status["complete"], index == 2)
        self.assertEqual(status["count"], "32516")
        self.assert_counts(15, "--shard", "0/1", "--no-checkpoint")

    def test_a_shard_saves_under_its_own_name(self):
        result = self.json("-n", 14, "--shard", "1/4", "--method", "halves")
        self.assertEqual(list(self.files()), ["sqmpi-superqueen-14-halves-shard-1-of-4.ckpt.gz"])
        self.assertEqual((result["complete"], "count" in result), (False, False))
        self.assertEqual(4 * result["units_done"], result["units_total"])
        self.assertEqual(self.json("-n", 14, "--shard", "999/1000")["units_done"], 0)
        self.assertEqual(len(self.files()), 2)

    def test_failed_output_is_reported(self):
        with open("/dev/full", "wb") as full:
            self.assertIn("No space", self.sqmpi("10", "-o", "copy", stdout=full, code=74)[1])
        self.assertEqual((self.folder / "copy").read_text(), "4\n")
        self.assertIn("No space", self.sqmpi("10", "-o", "/dev/full", code=74)[1])
        self.assert_refused("No such file", "24", "-o", "missing/copy", code=74)

    def test_a_terminal_gets_a_bar(self):
        screen, terminal = pty.openpty()
        self.stop_after(16, "14", "--no-checkpoint", stderr=terminal)
        self.assertRegex(os.read(screen, 9999).decode(), r"\r\[#{6}\.{18}\] 25\.0%.* left")
        os.close(screen)
        os.close(terminal)

    def test_a_miscounting_machine_counts_nothing(self):
        self.assert_refused("miscounts", "14", "--checkpoint", "c", rigged="miscount", code=1)

    def test_a_count_that_contradicts_the_published_one_fails(self):
        self.assertIn("contradicts the published 5180", self.sqmpi("14", rigged="lie", code=1)[1])
