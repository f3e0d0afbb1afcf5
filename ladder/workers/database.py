"""Giving a database connection back, and retrying a write while the database restarts."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

PAUSE_SECONDS = 0.5

T = TypeVar("T")
logger = logging.getLogger(__name__)


def release_connection() -> None:
    """Close this thread's connection, or return it to the pool. The next query gets a live one."""
    if not connection.in_atomic_block:
        connection.close()


def retry_during_outage(write: Callable[[], T]) -> T:
    """Repeat a write for as long as a lease lasts, rather than lose the work that led to it."""
    deadline = time.monotonic() + settings.ARENA_LEASE.total_seconds()
    while True:
        try:
            return write()
        except (OperationalError, InterfaceError) as error:
            if time.monotonic() > deadline:
                raise
            logger.warning("Couldn't use the database, and will try again: %s", error)
            release_connection()
            time.sleep(PAUSE_SECONDS)
