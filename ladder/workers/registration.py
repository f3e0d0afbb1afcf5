"""This process as a worker: its name, where it builds bots, and its heartbeat."""

import logging
import os
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from celery import signals
from django.conf import settings
from django.db import Error
from django.utils import timezone

from bots import sandbox
from bots.limits import Limits
from bots.packages import CacheLimits, Workshop
from ladder.workers.models import HEARTBEAT_INTERVAL, Worker
from ladder.workers.threads import repeating

REPORTED_FIELDS = ["role", "runtimes", "problem", "faults", "is_halted", "seen_at", "idle_since"]
NEEDED_MB = 2 * int(Limits().scratch_mb)  # a match has two scratch folders

logger = logging.getLogger(__name__)


def worker_name() -> str:
    return f"{socket.gethostname()}-{os.getpid()}"


def cache_folder() -> Path:
    return settings.ARENA_DATA / "cache"


@cache
def workshop() -> Workshop:
    """Builds bots. Without a sandbox it gets house bots only: see `runnable_languages`."""
    confined = settings.ARENA_SANDBOX and sandbox.why_unavailable() is None
    limits = CacheLimits(max_mb=settings.ARENA_BUILD_CACHE_MB, keep_free_mb=NEEDED_MB)
    return Workshop(cache_folder(), confined, secrets=[settings.ARENA_DATA], cache_limits=limits)


def sandbox_problem() -> str:
    """Why this worker must not run uploads, or an empty string."""
    if settings.ARENA_SANDBOX and (reason := sandbox.why_unavailable()):
        return (
            f"Uploaded bots can't be confined here: {reason.rstrip('.')}. The operator can move "
            "the workers to a recent Linux, or set ARENA_SANDBOX=off if every author is trusted."
        )
    return ""


def runnable_languages() -> dict[str, str]:
    """The version of each language in which this worker can run an upload."""
    return {} if sandbox_problem() else workshop().runtimes(with_executables=True)


@contextmanager
def registered(
    role: Worker.Role, describe: Callable[[], Mapping[str, object]] = dict
) -> Iterator[None]:
    """While the block runs, update this worker's row and, unless halted, the file `healthy`."""
    idle_since: datetime | None = timezone.now()

    def note_activity(signal: object, **_: object) -> None:
        nonlocal idle_since
        idle_since = timezone.now() if signal is signals.task_postrun else None

    def record_heartbeat() -> None:
        worker = Worker(name=worker_name(), role=role, idle_since=idle_since, **describe())
        worker.seen_at = timezone.now()
        try:
            Worker.objects.bulk_create(
                [worker],
                update_conflicts=True,
                update_fields=REPORTED_FIELDS,
                unique_fields=["name"],
            )
            if not worker.is_halted:
                (settings.ARENA_DATA / "healthy").touch()
        except (Error, OSError) as error:
            logger.warning("Couldn't say that this worker is up: %s", error)

    signals.task_prerun.connect(note_activity)
    signals.task_postrun.connect(note_activity)
    record_heartbeat()
    try:
        # Joined, or a last heartbeat could write the row again after it is deleted.
        with repeating(record_heartbeat, HEARTBEAT_INTERVAL.total_seconds(), join=True):
            yield
    finally:
        with suppress(Error):
            Worker.objects.filter(name=worker_name()).delete()
