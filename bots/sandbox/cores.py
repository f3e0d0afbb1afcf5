"""Keeping the referee and its bots on one core while they take quick turns."""

import os
from contextlib import suppress

from bots.sandbox import meter
from bots.sandbox.process import Process


class SharedCore:
    """Only one of them runs at a time, and waking another core costs more than a quick answer.

    Release it often. The kernel can then move them off a core that has become busy, and a bot that
    thinks for long has every core for its threads. Use it in one thread.
    """

    def __init__(self) -> None:
        self._allowed = os.sched_getaffinity(0) if meter.METERED else set()
        self._core: set[int] = set()
        self._joined: list[Process] = []

    def join(self, process: Process) -> None:
        """Bring a process to this thread's core, and keep both there."""
        if process in self._joined or len(self._allowed) < 2:
            return
        if not self._joined:
            self._core = {meter.own_core()}
            _keep_to(self._core, 0)
        self._joined.append(process)
        _keep_to(self._core, *process.threads())

    def release(self) -> None:
        if self._joined:
            _keep_to(self._allowed, 0, *(id for each in self._joined for id in each.threads()))
            self._joined.clear()


def _keep_to(cores: set[int], *threads: int) -> None:
    for thread in threads:
        with suppress(OSError):  # it has ended, or the core has been taken from us
            os.sched_setaffinity(thread, cores)
