"""Hosts and file systems that are not the easy case."""

import shlex

from cluster.namespaces import Host
from harness import MPIRUN, SUPERQUEENS, Case, held_after, published, wait_until

SLOW = {"rigged": "slow", "env": {"RIGGED_SECONDS": "0.02"}}


class TwoHosts(Case):
    def setUp(self):
        super().setUp()
        near, far = Host(self, "near"), Host(self, "far")
        near.run("ip", "link", "add", "wire", "type", "veth", "peer", "wire", "netns", far.pid)
        for host, address in [(near, "10.77.0.1/24"), (far, "10.77.0.2/24")]:
            host.run("ip", "address", "add", address, "dev", "wire")
            host.run("ip", "link", "set", "wire", "up")
        far.run("mount", "-t", "tmpfs", "-o", "ro", "none", self.folder)
        agent = self.folder / "agent"
        agent.write_text(f'shift\nexec {shlex.join(far.enter)} sh -c "$*"\n')
        self.env = {
            "OMPI_MCA_plm_rsh_agent": f"sh {agent}",
            "OMPI_MCA_btl": "self,tcp",
            "OMPI_MCA_btl_tcp_if_include": "wire",
            "OMPI_MCA_oob_tcp_if_include": "wire",
        }
        self.launch = [*near.enter, MPIRUN, "--host", "10.77.0.1:1,10.77.0.2:2", "-np", 3]

    def rigged(self, fault, rank):
        env = {**self.env, "RIGGED_RANK": str(rank), "RIGGED_SECONDS": "0.01"}
        env["RIGGED_TOGETHER"] = "1"  # only rank 0 needs it
        exported = ["-x", "RIGGED", "-x", "RIGGED_RANK", "-x", "RIGGED_SECONDS"]
        return {"prefix": [*self.launch, *exported], "rigged": fault, "env": env}

    def test_workers_need_only_tcp(self):
        # Rank 0 stalls, so the far host has to count every unit.
        result = self.json("17", "--checkpoint", "c", "--audit", "0%", **self.rigged("stall", 0))
        self.assertEqual((int(result["count"]), result["ranks"]), (published(SUPERQUEENS)[17], 3))
        self.assertEqual(self.json("status", "c")["hosts"], {"far": 64})
        self.assertIn("rank 2 on far:", self.assert_counts(17, **self.rigged("miscount", 2)))

    def test_the_host_of_a_rank_that_miscounts_loses_all_its_work(self):
        command = ["--audit", "100%", "--checkpoint", "c"]
        err = self.assert_counts(18, *command, **self.rigged("flaky", 2))
        self.assertIn("host far miscounted unit", err)
        self.assertEqual(self.json("status", "c")["hosts"], {"near": 256})


class Disks(Case):
    def setUp(self):
        super().setUp()
        self.host = Host(self, "node")
        (self.folder / "disk").mkdir()
        self.host.run("mount", "-t", "tmpfs", "-o", "size=4k", "none", "disk")
        self.there = {"prefix": self.host.enter}

    def test_a_full_disk(self):
        command = ["--checkpoint", "disk/c", "--save-every", "1ms"]
        out, err = self.sqmpi("18", *command, ranks=2, code=74, **self.there, **SLOW)
        self.assertEqual((out, err.count("No space left")), ("", 1))
        saved = self.json("status", "disk/c", **self.there)["units_done"]
        self.assertGreater(saved, 0)
        self.assert_refused("No space", "merge", "-o", "disk/m", "disk/c", code=74, **self.there)
        self.host.run("sh", "-c", 'test "$(ls -A disk)" = c')
        self.host.run("mount", "-o", "remount,size=1m", "disk")
        self.assertIn(f"{saved} of 256", self.assert_counts(18, *command, **self.there))

    def test_a_read_only_file_system(self):
        self.sqmpi("14", "--shard", "0/2", "--checkpoint", "disk/c", **self.there)
        self.host.run("mount", "-o", "remount,ro", "disk")
        for name in ("disk/c", "disk/new"):
            command = ["14", "--checkpoint", name]
            self.assert_refused("Read-only", *command, ranks=2, code=74, **self.there)
        self.assertEqual(self.json("status", "disk/c", **self.there)["units_done"], 32)


class TwoJobs(Case):
    def test_one_of_two_jobs_on_a_checkpoint_is_refused(self):
        jobs = [self.start("16", "--checkpoint", "c", ranks=2, **held_after(1)) for _ in range(2)]
        wait_until(lambda: any(job.poll() is not None for job in jobs), "one job to end")
        self.release()
        said = [self.finish(job, code=None) for job in jobs]
        self.assertEqual(sorted(job.returncode for job in jobs), [0, 2], said)
        self.assertEqual(sorted(out for out, _ in said), ["", "202900\n"])
        self.assertIn("in use by another running job", said[0][1] + said[1][1])
        self.assertEqual(self.text_of("c").count("\nrun "), 1)
