"""Repeating a function in a background thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def repeating(action: Callable[[], None], seconds: float, *, join: bool = False) -> Iterator[None]:
    """Call `action` every `seconds` until the block ends. `join` waits for a call in progress."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            try:
                action()
            finally:
                connection.close()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        if join:
            thread.join()
