"""Running the site's processes on one machine, and ending them together."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.core.management import CommandError

SUPERVISED = "ARENA_SUPERVISED"
GRACE_SECONDS = 6
STARTUP_SECONDS = 10  # a process that ends sooner has failed to start
MAX_FAILED_STARTS = 3

logger = logging.getLogger(__name__)


class Child:
    """One of the site's commands, started again when it ends by itself."""

    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        self.arguments = arguments
        self.environment = {**environment, SUPERVISED: "1"}
        self.failed_starts = 0
        self._start()

    def keep_running(self) -> None:
        if self.process.poll() is None:
            return
        had_started = time.monotonic() - self.started > STARTUP_SECONDS
        self.failed_starts = 0 if had_started else self.failed_starts + 1
        command = " ".join(self.arguments)
        if self.failed_starts >= MAX_FAILED_STARTS:
            raise CommandError(f"`{command}` keeps failing. Its messages are above.")
        logger.warning("`%s` ended with status %s. Restarting.", command, self.process.returncode)
        self._start()

    def _start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ladder.manage", *self.arguments],
            env=self.environment,
            stdin=subprocess.PIPE,  # see `end_with_supervisor`
            start_new_session=True,  # so that Ctrl-C reaches the supervisor alone
        )


def supervise(commands: Sequence[Sequence[str]], environment: Mapping[str, str]) -> None:
    """Run the commands until this process is interrupted or terminated."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: stopping.set())
    children = [Child(command, environment) for command in commands]
    try:
        while not stopping.wait(0.5):
            for child in children:
                child.keep_running()
    finally:
        _end([child.process for child in children])


def end_with_supervisor() -> None:
    """In a child: exit when the supervisor does, even on SIGKILL, which closes our stdin."""

    def watch() -> None:
        while os.read(0, 1):
            pass
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()


def _end(processes: Sequence["subprocess.Popen[bytes]"]) -> None:
    """Terminate them, and kill them after the grace period. An interrupted match is retried."""
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()
