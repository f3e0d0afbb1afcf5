"""Running a command on Windows, where it can't be confined, paused or polled."""

import os
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from bots.sandbox.command import Allowance, Command, SandboxError
from bots.sandbox.process import Process, why_unavailable
from bots.sandbox.scratch import Scratch
from bots.sandbox.system import IS_WINDOWS

# Ctrl-C doesn't reach a new group, so it can't look like a bot's crash.
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class WindowsProcess(Process):
    """Its `stderr` is a file, not a pipe, so that it can be read at any time without waiting."""

    def __init__(self, command: Command, scratch: Path, allowance: Allowance) -> None:
        if command.confined:
            raise SandboxError(why_unavailable())
        try:
            with ExitStack() as stack:
                errors = stack.enter_context(Scratch(scratch.parent)).path / "stderr"
                with errors.open("wb") as written:
                    self.stderr = stack.enter_context(errors.open("rb", buffering=0))
                    self._child = subprocess.Popen(
                        command.argv,
                        bufsize=0,
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=written,
                        cwd=command.folder,
                        env=_environment(command, scratch),
                        creationflags=_NEW_GROUP,
                    )
                self._resources = stack.pop_all()
        except OSError as error:
            raise SandboxError(f"{command.argv[0]} could not be started: {error}") from error
        self.stdin, self.stdout = filter(None, (self._child.stdin, self._child.stdout))
        self.pid = self._child.pid

    def pause(self) -> None:
        pass

    def resume(self) -> None:
        pass

    def read_to_end(self, seconds: float) -> tuple[bytes, bytes]:
        return self._child.communicate(timeout=seconds)[0], self.stderr.read()

    def close(self) -> None:
        """Its `stdout` is left to whichever thread reads it. Closing would wait for that thread."""
        with self._resources:
            self._child.kill()
            self.wait()
            with suppress(OSError):
                self.stdin.close()


def start_process(command: Command, scratch: Path, allowance: Allowance) -> Process:
    """Start the command in this system's way."""
    return (WindowsProcess if IS_WINDOWS else Process)(command, scratch, allowance)


def _environment(command: Command, scratch: Path) -> dict[str, str]:
    """Programs there need the user's own variables, PATH among them, to find their libraries."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CRAPETTE_", "PYTHON"))
    }
    own = {name: value for name, value in command.environment.items() if name != "PATH"}
    return inherited | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)) | own
