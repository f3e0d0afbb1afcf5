"""Seeing out a restart of the database."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

UNREACHABLE = (OperationalError, InterfaceError)
PAUSE_SECONDS = 0.5

T = TypeVar("T")
logger = logging.getLogger(__name__)


def let_go() -> None:
    """Give up this thread's connection. The next query gets one that is known to be alive."""
    if not connection.in_atomic_block:
        connection.close()


def persist(write: Callable[[], T]) -> T:
    """Repeat a write for as long as a lease lasts, rather than lose the work that led to it."""
    deadline = time.monotonic() + settings.ARENA_LEASE.total_seconds()
    while True:
        try:
            return write()
        except UNREACHABLE as error:
            if time.monotonic() > deadline:
                raise
            logger.warning("Couldn't use the database, and will try again: %s", error)
            let_go()
            time.sleep(PAUSE_SECONDS)
