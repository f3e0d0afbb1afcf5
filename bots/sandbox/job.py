"""Running a command that may start children, such as a compiler, to its end."""

import os
import select
import signal
import subprocess
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from bots.sandbox import meter
from bots.sandbox.command import MB, Allowance, Command, SandboxError
from bots.sandbox.process import Process
from bots.sandbox.scratch import bytes_under
from bots.sandbox.system import IS_WINDOWS
from bots.sandbox.windows import WindowsProcess

KEPT_OUTPUT = 64 * 1024
MOST_OUTPUT = 16 * MB
TICK = 0.05

_SHELL = Path("/bin/sh")
# The kernel tells only the group's leader that the referee has died. This one tells the rest.
_LEADER = """trap 'kill -9 0' TERM; "$@" 2>&1 & wait $!"""


@dataclass(frozen=True)
class Outcome:
    output: str
    failure: str | None  # completes "The build ...", and is None for a success
    seconds: float = 0.0  # how much of its time it has used


def run_job(
    command: Command,
    scratch: Path,
    allowance: Allowance,
    seconds: float,
    heartbeat: Callable[[], None] | None = None,
    spent: float = 0.0,
) -> Outcome:
    """Run the command as one process group, which is metered and killed as a whole.

    `spent` is how many of the `seconds` earlier commands have used.
    """
    if IS_WINDOWS:
        return _run_unmetered(WindowsProcess(command, scratch, allowance), seconds)
    led = replace(
        command,
        argv=(str(_SHELL), "-c", _LEADER, "job", *command.argv),
        readable=(*command.readable, _SHELL),
    )
    with closing(Process(led, scratch, replace(allowance, children=True))) as process:
        job = _Job(process, (scratch, *command.writable), allowance, seconds, spent)
        failure = None
        while failure is None and job.read():
            failure = job.excess()
            if heartbeat:
                heartbeat()
    return Outcome(job.output.decode(errors="replace"), failure or job.ending(), job.spent)


def _run_unmetered(process: Process, seconds: float) -> Outcome:
    with closing(process):
        try:
            output = b"".join(process.read_to_end(seconds))[:KEPT_OUTPUT]
        except subprocess.TimeoutExpired:
            return Outcome("", f"took more than {seconds:g} seconds")
        return Outcome(output.decode(errors="replace"), "failed" if process.wait() else None)


class _Job:
    def __init__(
        self,
        process: Process,
        folders: tuple[Path, ...],
        allowance: Allowance,
        seconds: float,
        spent: float,
    ) -> None:
        self.spent = self._spent_before = spent
        self.output = b""
        self._process, self._folders = process, folders
        self._allowance, self._seconds = allowance, seconds
        self._printed, self._asleep, self._silent = 0, 0.0, False
        self._poll = select.poll()
        self._poll.register(process.stdout, select.POLLIN)

    def read(self) -> bool:
        """Wait a tick for output. False once there will be no more."""
        self._silent = not self._poll.poll(TICK * 1000)
        if self._silent:
            return True
        chunk = os.read(self._process.stdout.fileno(), KEPT_OUTPUT)
        self._printed += len(chunk)
        self.output += chunk[: KEPT_OUTPUT - len(self.output)]
        return bool(chunk)

    def excess(self) -> str | None:
        usage, cpu = meter.group_usage(self._process.pid)
        if self._silent and not usage.awake:
            self._asleep += TICK
        self.spent = max(self.spent, self._spent_before + max(cpu, self._asleep))
        if self.spent > self._seconds:
            return f"took more than {self._seconds:g} seconds"
        if usage.memory > self._allowance.memory_mb * MB:
            return f"used more than {self._allowance.memory_mb} MB of memory"
        if usage.threads > self._allowance.threads:
            return f"started more than {self._allowance.threads} processes and threads"
        if self._printed > MOST_OUTPUT:
            return f"printed more than {MOST_OUTPUT // MB} MB"
        return self._disk_excess()

    def ending(self) -> str | None:
        status = self._process.wait()
        if status in (-signal.SIGKILL, 128 + signal.SIGKILL, 128 + signal.SIGTERM):
            raise SandboxError("a build was killed from outside, perhaps for lack of memory")
        return self._disk_excess() or ("failed" if status else None)

    def _disk_excess(self) -> str | None:
        most = self._allowance.disk_mb * MB
        if sum(bytes_under(folder, most) for folder in self._folders) >= most:
            return f"wrote more than {self._allowance.disk_mb} MB"
        return None
