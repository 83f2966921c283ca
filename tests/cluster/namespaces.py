"""Private namespaces, which live as long as one test."""

import shutil
import subprocess
import unittest

from harness import descendants, kill_tree

NAMESPACES = ["--net", "--mount", "--uts"]
OWN_PROCESSES = ["--pid", "--fork", "--mount-proc", "--kill-child"]


def require(*programs):
    missing = [name for name in ("unshare", "nsenter", "ip", *programs) if not shutil.which(name)]
    if missing:
        raise unittest.SkipTest(f"it needs {', '.join(missing)}")
    trial = ["unshare", *NAMESPACES, *OWN_PROCESSES, "true"]
    if subprocess.run(trial, capture_output=True, check=False).returncode:
        raise unittest.SkipTest("it needs the right to make namespaces")


class Host:
    """It has no network but its own loopback. `enter` is a prefix that runs a command there.

    With `own_processes`, what runs there can neither see nor signal a process outside, and ends
    with the test even if it has left its parent.
    """

    def __init__(self, case, name, own_processes=False):
        require()
        # The shell stays, since a namespace's first process must reap the orphans.
        script = f"hostname {name} && ip link set lo up && echo up && sleep infinity; exit"
        unshare = ["unshare", *NAMESPACES, *(OWN_PROCESSES if own_processes else [])]
        holder = subprocess.Popen(
            [*unshare, "bash", "-c", script], stdout=subprocess.PIPE, start_new_session=True
        )
        case.addCleanup(kill_tree, holder)
        case.assertEqual(holder.stdout.readline(), b"up\n")
        self.pid = descendants(holder.pid)[0] if own_processes else holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", *NAMESPACES, f"--wdns={case.folder}"]
        if own_processes:
            # A process group reaches across namespaces, so each command gets its own.
            self.enter += ["--pid", "setsid"]

    def run(self, *command):
        subprocess.run([*self.enter, *map(str, command)], check=True)
