"""A one-node Slurm of a test's own, on the loopback of a private network namespace."""

import os
import subprocess
from pathlib import Path

from cluster.namespaces import Host, require
from harness import ENVIRONMENT, RIGGED, ROOT, SUPERQUEENS, Case, kill_tree, published, wait_until

JOBS = ROOT / "jobs"
CPUS = 8
CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={home}/munge.sock,cred_expire=5
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/controller.pid
SlurmdPidFile={home}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
MailProg=/bin/true
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs={cpus}
PartitionName=usual Nodes=ALL Default=YES MaxTime=INFINITE State=UP PriorityTier=1
PartitionName=urgent Nodes=ALL MaxTime=INFINITE State=UP PriorityTier=2
"""


class SlurmCase(Case):
    """Jobs count 16 superqueens, in 64 units that may be slowed down."""

    checkpoint = "sqmpi-superqueen-16.ckpt.gz"

    def setUp(self):
        require("munged", "slurmctld", "slurmd", "sbatch")
        super().setUp()
        # Slurm runs as root and signals whole trees of processes.
        self.host = Host(self, "localhost", own_processes=True)
        # Slurm resolves no IPv4 address, not even this one, on a host that has only 127.0.0.1.
        self.host.run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
        home = self.folder / "slurm"
        home.mkdir()
        (home / "munge.key").write_bytes(os.urandom(64))
        (home / "munge.key").chmod(0o600)
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home, cpus=CPUS))
        self.env = {**ENVIRONMENT, "SLURM_CONF": str(home / "slurm.conf"), "SQMPI": str(RIGGED)}
        files = {"key-file": "key", "socket": "sock", "pid-file": "pid", "seed-file": "seed"}
        places = [f"--{option}={home}/munge.{ending}" for option, ending in files.items()]
        # --force, since nobody but root may enter the test's folder.
        self.serve("munged", "--foreground", "--force", *places)
        wait_until((home / "munge.sock").exists, "munged")
        self.serve("slurmctld", "-D", "-c")
        self.serve("slurmd", "-D", "-N", "localhost")
        try:
            wait_until(self.is_idle, "Slurm to start", pause=0.3)
        except AssertionError as failure:
            self.fail("\n".join([str(failure), *map(Path.read_text, home.glob("*.log"))]))
        self.addCleanup(self.cancel_all)

    def is_idle(self):
        return "idle\n" in self.slurm("sinfo", "-ho", "%T", check=False)

    def serve(self, *command):
        with (self.folder / "slurm" / f"{command[0]}.log").open("w") as log:
            words = [*self.host.enter, *command]
            self.addCleanup(
                kill_tree, subprocess.Popen(words, env=self.env, stdout=log, stderr=log)
            )

    def slurm(self, *command, check=True, **env):
        words = [*self.host.enter, *map(str, command)]
        done = subprocess.run(
            words, env={**self.env, **env}, capture_output=True, text=True, check=False
        )
        self.assertFalse(check and done.returncode, done.stderr)
        return done.stdout if check else done.stdout + done.stderr

    def submit(self, *options, unit_seconds=0, arguments=("-n", 16), array=None, **env):
        env = {"RIGGED": "slow", "RIGGED_SECONDS": str(unit_seconds), **env}
        arguments = [*arguments, "--save-every", "0.2s"]
        if array:
            return self.slurm(JOBS / "array.sh", array, *options, "--", *arguments, **env).strip()
        script = [JOBS / "count.sbatch", *arguments]
        return self.slurm("sbatch", "--parsable", "--ntasks=2", *options, *script, **env).strip()

    def log(self):
        return "".join(path.read_text() for path in sorted(self.folder.rglob("sqmpi-job-*.out")))

    def await_that(self, condition, what):
        try:
            wait_until(condition, what, pause=0.3)
        except AssertionError as failure:
            self.fail(f"{failure}\n{self.slurm('squeue')}{self.log()}")

    def await_empty_queue(self):
        self.await_that(lambda: not self.slurm("squeue", "-h"), "the queue to empty")

    def await_more_units(self, checkpoint):
        before = self.units_done(checkpoint)
        self.await_that(lambda: self.units_done(checkpoint) > before, "more units")

    def cancel_all(self):
        self.slurm("scancel", "--user=root")
        self.await_empty_queue()

    def result(self, name):
        self.await_empty_queue()
        self.assertTrue((self.folder / name).exists(), self.log())
        return (self.folder / name).read_text()

    def assert_finished(self, name="sqmpi-superqueen-16.result"):
        self.assertEqual(self.result(name), f"{published(SUPERQUEENS)[16]}\n")
