"""Private network, mount and host-name namespaces, which live as long as one test."""

import shutil
import subprocess
import unittest

from harness import kill_tree

UNSHARE = ["unshare", "--net", "--mount", "--uts"]


def require(*programs):
    missing = [name for name in ("unshare", "nsenter", "ip", *programs) if not shutil.which(name)]
    if missing:
        raise unittest.SkipTest(f"it needs {', '.join(missing)}")
    if subprocess.run([*UNSHARE, "true"], capture_output=True, check=False).returncode:
        raise unittest.SkipTest("it needs the right to make namespaces")


class Host:
    """It has no network but its own loopback. `enter` is a prefix that runs a command there."""

    def __init__(self, case, name):
        require()
        script = f"hostname {name} && ip link set lo up && echo up && exec sleep infinity"
        holder = subprocess.Popen([*UNSHARE, "sh", "-c", script], stdout=subprocess.PIPE)
        case.addCleanup(kill_tree, holder)
        case.assertEqual(holder.stdout.readline(), b"up\n")
        self.pid = holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "--net", "--mount", "--uts"]
        self.enter += [f"--wdns={case.folder}"]

    def run(self, *command):
        subprocess.run([*self.enter, *map(str, command)], check=True)
