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

SUPERVISED = "ARENA_SUPERVISED"
GRACE_SECONDS = 6
STEADY_SECONDS = 10
FALSE_STARTS = 3

logger = logging.getLogger(__name__)


class KeepsFailing(Exception):
    """A process ends as soon as it is started, time after time."""


class Child:
    """One of the site's commands, started again when it ends by itself."""

    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        self.arguments = arguments
        self.environment = {**environment, SUPERVISED: "1"}
        self.false_starts = 0
        self._start()

    def keep_running(self) -> None:
        if self.process.poll() is None:
            return
        was_steady = time.monotonic() - self.started > STEADY_SECONDS
        self.false_starts = 0 if was_steady else self.false_starts + 1
        command = " ".join(self.arguments)
        if self.false_starts >= FALSE_STARTS:
            raise KeepsFailing(f"`{command}` keeps failing. Its messages are above.")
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
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # mind nohup
            signal.signal(number, lambda *_: stopping.set())
    children = [Child(command, environment) for command in commands]
    try:
        while not stopping.wait(0.5):
            for child in children:
                child.keep_running()
    finally:
        _end([child.process for child in children])


def end_with_supervisor() -> None:
    """In a child: leave when the supervisor does, even if it is killed outright."""

    def watch() -> None:
        while os.read(0, 1):
            pass
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()


def _end(processes: Sequence["subprocess.Popen[bytes]"]) -> None:
    """Let them finish what they are doing, for a while. A match cut short is played again."""
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()
