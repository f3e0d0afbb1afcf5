"""Making sure that an unconfined bot, and all that it starts, ends when this process does."""

import subprocess
from contextlib import suppress

from bots.sandbox import IS_WINDOWS, SandboxError

# `read` returns when the pipe closes, which it does however this process ends.
_SCRIPT = 'read _; kill -s KILL -- "-$1"'


class GroupGuard:
    """Kills a process group when it is closed, or when this process ends without closing it.

    The sandbox does this for a confined bot. Windows has no such groups, so there it does nothing.
    """

    def __init__(self, leader: int) -> None:
        self._shell = None if IS_WINDOWS else _start_shell(leader)

    def close(self) -> None:
        if self._shell:
            with suppress(OSError):
                self._shell.communicate()


def _start_shell(leader: int) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "guard", str(leader)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise SandboxError(f"/bin/sh could not be started: {error}") from error
