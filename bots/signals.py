"""Stopping in good order on Ctrl-C, SIGTERM or SIGHUP, however many of them arrive."""

import _thread
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

GRACE_SECONDS = 10.0  # for tidying up, after which the process ends whatever it is doing

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_received: int | None = None
_is_postponing = _is_due = False


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """The first signal raises KeyboardInterrupt. Later ones are ignored, so tidying isn't cut off.

    A signal that was ignored from the start, as under `nohup`, stays ignored.
    """
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [n for n in numbers if is_main and signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, _stop_for) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if _received else handler)


@contextmanager
def signals_postponed() -> Iterator[None]:
    """For a step that must not be left half done, such as starting a process and noting its id."""
    global _is_postponing, _is_due
    if _is_postponing or threading.current_thread() is not threading.main_thread():
        yield
        return
    try:
        _is_postponing = True
        yield
    finally:
        _is_postponing = False
        if _is_due:
            _is_due = False
            raise KeyboardInterrupt


def received_signal() -> int | None:
    """The signal that this process is stopping for."""
    return _received


def _stop_for(number: int, _frame: object = None) -> None:
    global _received, _is_due
    if _received:
        return
    _received = number
    # Not `threading`, which takes locks that the interrupted code may hold.
    _thread.start_new_thread(_end_after_grace, (number,))
    if not _is_postponing:
        raise KeyboardInterrupt
    _is_due = True


def _end_after_grace(number: int) -> None:
    """Tidying can block, as when nobody reads the output. Children end when this process does."""
    time.sleep(GRACE_SECONDS)
    os._exit(128 + number)
