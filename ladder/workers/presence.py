"""This process as a worker: its name, its workshops, and telling the site that it is up."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from bots import sandbox
from bots.packages import Workshop
from ladder.workers.models import PRESENCE_INTERVAL, Worker

logger = logging.getLogger(__name__)


def name() -> str:
    return f"{socket.gethostname()}-{os.getpid()}"


@cache
def workshop() -> Workshop:
    """Where bots are built. Without a sandbox it is given house bots only: see `languages`."""
    confined = settings.ARENA_SANDBOX and sandbox.why_unavailable() is None
    return Workshop(settings.ARENA_DATA / "cache", confined, secrets=[settings.ARENA_DATA])


def problem() -> str:
    """Why this worker must not run uploads, or an empty string."""
    if settings.ARENA_SANDBOX and (reason := sandbox.why_unavailable()):
        return (
            f"Uploaded bots can't be confined here: {reason.rstrip('.')}. The operator can move "
            "the workers to a recent Linux, or set ARENA_SANDBOX=off if every author is trusted."
        )
    return ""


def languages() -> dict[str, str]:
    """The version of each language in which this worker can run an upload."""
    return {} if problem() else workshop().runtimes()


@contextmanager
def announced(role: Worker.Role, runtimes: dict[str, str]) -> Iterator[None]:
    """Keep this worker's row fresh while the block runs."""
    done = threading.Event()
    description = {"role": role, "runtimes": runtimes, "problem": problem()}

    def announce() -> None:
        try:
            Worker.objects.update_or_create(
                name=name(), defaults=description | {"seen_at": timezone.now()}
            )
        except DatabaseError as error:
            logger.warning("Couldn't reach the database: %s", error)
        finally:
            connection.close()

    def repeat() -> None:
        while not done.wait(PRESENCE_INTERVAL.total_seconds()):
            announce()

    announce()
    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        with suppress(DatabaseError):
            Worker.objects.filter(name=name()).delete()
