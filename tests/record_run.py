"""Runs the commands of docs/record-run.md as they are printed, in its rehearsal under mpirun."""

import re
import shlex
import subprocess

from harness import ENVIRONMENT, MPIRUN, ROOT, SANITIZED, SQMPI, Case, published


def commands_by_heading():
    """The indented blocks of each section."""
    sections = (ROOT / "docs" / "record-run.md").read_text().split("\n## ")[1:]
    return {part.partition("\n")[0]: re.findall(r"(?m)(?:^    .*\n)+", part) for part in sections}


class RecordRun(Case):
    def shell(self, *blocks, strict=True):
        env = {**ENVIRONMENT, "PATH": f"{SQMPI.parent}:{ENVIRONMENT['PATH']}"}
        if SANITIZED:
            env["ASAN_OPTIONS"] += ":detect_leaks=0"
        launcher = f'mpirun() {{ command {shlex.quote(MPIRUN)} "$@"; }}\n'
        command = ["bash", "-ec" if strict else "-c", launcher + "".join(blocks)]
        options = {"cwd": self.folder, "env": env, "stdin": subprocess.DEVNULL, "text": True}
        return subprocess.run(command, capture_output=True, check=False, **options)

    def rehearse(self, n=None):
        """On the page's own board, unless another is given."""
        start, estimate, count, verify, report, _, mend, _ = commands_by_heading().values()
        start = start[1] if n is None else re.sub(r"N=\d+", f"N={n}", start[1])
        n = int(re.search(r"N=(\d+)", start)[1])
        right = published("A051223")[n]
        names, *plans = count[0].splitlines(keepends=True)
        files = [f"sqmpi-superqueen-{n}{end}.ckpt.gz" for end in ("", "-double-check")]
        ending = f"plans       agree: {files[0]} and {files[1]}\nb-file      {n} {right}\n"
        (self.folder / "results").symlink_to(ROOT / "results")

        done = self.shell(start, *estimate, *count, *verify, *report)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout.splitlines().count(str(right)), 4, done.stdout)
        text = (self.folder / "report.txt").read_text()
        self.assertTrue(text.endswith(ending), text)
        self.assertRegex(text, r"verified    [1-9]")

        for wrong in files:
            with self.subTest(wrong=wrong):
                unit = self.plant_fault(wrong)
                for command in [*plans, *report[0].splitlines()[:1]]:
                    caught = self.shell(start, names, command)
                    self.assertEqual((caught.returncode, caught.stdout), (1, ""), caught.stderr)
                    self.assertRegex(caught.stderr, f"DIFFER.*{wrong} has {right + 8}")
                self.assertNotIn("b-file", (self.folder / "report.txt").read_text())
                mended = self.shell(start, names, *mend, strict=False)
                self.assertIn(f"unit {unit} is settled", mended.stderr)
                self.assertEqual(self.shell(start, names, *report).returncode, 0)
                self.assertTrue((self.folder / "report.txt").read_text().endswith(ending))

    def plant_fault(self, name):
        """Leaves a unit with only its first counting, which gains 8."""
        text = self.text_of(name)
        unit = self.random.choice(re.findall(r"(?m)^unit (\d+) ", text))
        line = re.search(rf"(?m)^unit {unit} (\d+)(.*\n)", text)
        rest = re.sub(rf"(?m)^unit {unit} .*\n", "", text[line.end() :])
        self.rewrite(name, f"{text[: line.start(1)]}{int(line[1]) + 8}{line[2]}{rest}")
        return unit
