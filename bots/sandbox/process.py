"""Starting a command in the sandbox, and pausing, resuming and ending it."""

import functools
import os
import platform
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from bots.sandbox import meter
from bots.sandbox.command import Allowance, Command, SandboxError
from bots.sandbox.system import IS_WINDOWS


@functools.cache
def why_unavailable() -> str | None:
    """Why this machine can't confine a process, or None if it can."""
    if IS_WINDOWS:
        return "the sandbox needs Linux, and this is Windows"
    if sys.platform != "linux":
        return f"the sandbox needs Linux, and this is {platform.system()}"
    import landlock

    from bots.sandbox.landlock_errors import landlock_errors

    try:
        with landlock_errors():
            landlock.landlock_abi_version()
    except OSError:
        return "the sandbox needs Linux 5.13 or later with Landlock turned on"
    try:
        from bots.sandbox.syscalls import compile_filter

        compile_filter(children=False)
    except (RuntimeError, OSError):
        return "the sandbox needs seccomp and the libseccomp library (on Debian, libseccomp2)"
    return None


class Process:
    """A running command, in a process group of its own, with pipes to its three streams.

    The kernel kills it when the thread that started it ends, so use it within one thread.
    """

    def __init__(self, command: Command, scratch: Path, allowance: Allowance) -> None:
        try:
            self._child = _start(command, scratch, allowance)
        except (OSError, subprocess.SubprocessError) as error:
            raise SandboxError(f"{command.argv[0]} could not be started: {error}") from error
        pipes = (self._child.stdin, self._child.stdout, self._child.stderr)
        self.stdin, self.stdout, self.stderr = filter(None, pipes)
        self.pid = self._child.pid

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def threads(self) -> list[int]:
        return meter.thread_ids(self.pid) if self._child.returncode is None else []

    def exit_status(self) -> int | None:
        """None while it runs, and minus the signal's number if a signal ended it."""
        return self._child.poll()

    def wait(self) -> int:
        return self._child.wait()

    def read_to_end(self, seconds: float) -> tuple[bytes, bytes]:
        """Close its input, and return its output and errors. Raises subprocess.TimeoutExpired."""
        return self._child.communicate(timeout=seconds)

    def close(self) -> None:
        self._signal(signal.SIGKILL)
        self.wait()
        for stream in (self.stdin, self.stdout, self.stderr):
            stream.close()

    def _signal(self, number: int) -> None:
        if self._child.returncode is None:  # once it is reaped, its id may be another's
            try:  # noqa: SIM105 (twice a turn, and `suppress` is slow)
                os.killpg(self.pid, number)
            except (ProcessLookupError, PermissionError):  # macOS refuses a zombie
                pass


def _start(command: Command, scratch: Path, allowance: Allowance) -> subprocess.Popen[bytes]:
    environment = {"HOME": str(scratch), "TMPDIR": str(scratch), "LANG": "C.UTF-8"}
    environment |= command.environment
    with ExitStack() as stack:
        enter = None
        if command.confined:
            if reason := why_unavailable():
                raise SandboxError(reason)
            from bots.sandbox.confinement import Confinement

            confinement = Confinement(command, environment, scratch, allowance)
            enter = stack.enter_context(closing(confinement)).enter
        return subprocess.Popen(
            command.argv,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=command.folder,
            env=environment,
            start_new_session=True,
            preexec_fn=enter,
        )
