"""The CPU time, wall time and peak memory of a command."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

from harness import ENVIRONMENT


@dataclass
class Usage:
    out: str
    cpu: float
    wall: float
    mebibytes: float


class Timed:
    """A command that starts at once."""

    def __init__(self, *command: object, core: int | None = None, **env: str) -> None:
        pin = [] if core is None else ["taskset", "-c", core]
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [str(word) for word in (*pin, *command)],
            stdout=subprocess.PIPE,
            text=True,
            env={**ENVIRONMENT, **env},
        )

    def wait(self) -> Usage:
        assert self.process.stdout
        out = self.process.stdout.read()
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        if self.process.returncode not in (0, 75):
            sys.exit(f"{self.process.args!r} failed")
        wall = time.monotonic() - self.started
        return Usage(out, usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)
