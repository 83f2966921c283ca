"""What a run shows of itself: --stats, the log, hosts' speeds, and the manual's scaling study."""

import json
import re
import shlex
import socket
import subprocess

from harness import ENVIRONMENT, MPIRUN, ROOT, SANITIZED, SQMPI, Case

DATE = r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ"


class Statistics(Case):
    def test_the_ranks_add_up_to_the_run(self):
        command = ["17", "--stats", "--json", "--isa", "portable", "--threads", 2, "--audit", "0%"]
        out, err = self.sqmpi(*command, "--checkpoint", "c", ranks=3)
        result = json.loads(out)
        self.assertLessEqual(sum(rank["units"] for rank in result["by_rank"]), 3 * 64)
        saved = self.text_of("c")
        for rank in result["by_rank"]:
            mine = re.findall(rf" rank={rank['rank']}\n((?:unit .*\n)+)", saved)
            times = [float(line.split()[-1]) for line in "".join(mine).splitlines()]
            self.assertEqual((rank["host"], rank["threads"]), (socket.gethostname(), 2))
            self.assertEqual((rank["kernel"], rank["units"]), ("portable", len(times)))
            self.assertAlmostEqual(rank["core_seconds"], sum(times), delta=0.001)
            self.assertGreaterEqual(rank["busy"] + 1e-4, sum(times) / 2 / result["wall_seconds"])
            self.assertRegex(err, rf"\n +{rank['rank']}  \S+ +portable +2 +{len(times)} ")
        busy = [rank["busy"] for rank in result["by_rank"]]
        self.assertTrue(0 < result["efficiency"] <= sum(busy) / len(busy) + 1e-4, result)
        self.assertRegex(err, r"\nefficiency \d+\.\d%")

    def test_every_kind_of_run_takes_it_and_no_other_shows_it(self):
        self.sqmpi("12", "--checkpoint", "c")
        for command in (["classes", "12"], ["conflicts", "10"], ["verify", "c", "--all"]):
            self.assertEqual(self.json(*command, "--stats")["by_rank"][0]["units"], 64)
            self.assertNotIn("by_rank", self.json(*command))
        result = self.json("12", "--checkpoint", "c", "--stats")
        self.assertEqual((result["by_rank"], result["efficiency"]), ([], None))

    def test_status_gives_each_hosts_speed(self):
        self.sqmpi("14", "--checkpoint", "c", "--max-time", "0s", code=75)
        units = "".join(f"by host=n{i}\nunit {i} 0 {9 - i}.000000\n" for i in range(8))
        self.rewrite(
            "c", f"{self.text_of('c')}{units}by host=n0 kernel=plain\nunit 0 0 99.000000\n"
        )
        speeds = "n0 400, n1 450, n2 514.3, n3 600, n4 720, n5 900 and 2 more, up to 1800 units"
        self.assertIn(f"speeds      {speeds} a core-hour\n", self.out("status", "c"))
        self.assertEqual(self.json("status", "c")["host_speeds"]["n7"], 1800)


class Log(Case):
    def test_it_opens_with_what_is_running_and_its_progress_has_the_time(self):
        self.sqmpi("14", "--checkpoint", "c", "--shard", "0/4")
        commit = self.out("--version", "--show", "commit").strip()
        ticking = {"rigged": "slow", "env": {"RIGGED_TICKING": "1", "RIGGED_SECONDS": "0"}}
        lines = self.sqmpi("14", "--checkpoint", "c", "--threads", 3, **ticking)[1].splitlines()
        self.assertRegex(
            lines[0],
            f"^sqmpi: {DATE} counting 14 superqueens by the halves method, "
            f"on 1 rank of 3 threads; commit {commit}; checkpoint c$",
        )
        self.assertEqual(lines[1], "sqmpi: resuming c: 16 of 64 units are done")
        self.assertRegex(lines[2], rf"^sqmpi: {DATE} \d+\.\d%, \d+/64 units")
        self.assertEqual(self.sqmpi("14", "-q")[1], "")


class ScalingStudy(Case):
    def test_every_run_of_the_manuals_loop_counts_afresh(self):
        page = (ROOT / "docs" / "cluster.md").read_text()
        loop = re.search(r"(?s)### A scaling study.*?\n(    for .*?done\n)", page)[1]
        # This is what the first run would leave on a machine that takes over 5 s for it.
        n = re.search(r"-n (\d+)", loop)[1]
        self.sqmpi(n, "--checkpoint", f"sqmpi-superqueen-{n}.ckpt.gz")
        env = {**ENVIRONMENT, "PATH": f"{SQMPI.parent}:{ENVIRONMENT['PATH']}"}
        if SANITIZED:
            env["ASAN_OPTIONS"] += ":detect_leaks=0"
        script = f'mpirun() {{ command {shlex.quote(MPIRUN)} "$@"; }}\n{loop}'
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertRegex(done.stdout, r"^1 \d+\.\d+\n2 \d+\.\d+\n4 \d+\.\d+\n$")
        self.assertEqual(done.stderr.count("\nefficiency "), 3, done.stderr)
