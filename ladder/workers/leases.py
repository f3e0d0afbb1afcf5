"""Handing a job to exactly one worker at a time.

Each step is one conditional UPDATE on the attempt number, so a worker whose lease has run
out can change nothing when it resumes.
"""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.text import capfirst

from ladder.workers import database, priority, queues
from ladder.workers.models import Job
from ladder.workers.threads import repeating

MAX_ATTEMPTS = 3
SWEEP_BATCH = 200
SWEEPER = "sweeper"  # in place of a worker's name

J = TypeVar("J", bound=Job)
logger = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The job has gone to another worker, or was ended by someone else."""


def requeue(job: J, **changes: Any) -> None:
    """Put the job on its queue, taking it from whoever holds this attempt."""
    if _same_attempt(job).update(worker="", due_at=_lease_end(), **changes):
        queues.send_task(job.TASK, job.pk, queue=job.queue)


def restart(job: Job, **changes: Any) -> None:
    """Queue a finished job again, with its count of attempts reset."""
    changes |= {"worker": "", "attempt": 0, "due_at": _lease_end(), "in_line_since": timezone.now()}
    if type(job)._default_manager.filter(pk=job.pk, due_at=None).update(**changes):
        vars(job).update(changes)
        queues.send_task(job.TASK, job.pk, queue=job.queue)


def enqueue(job: Job, queue: str) -> None:
    """Save a new job and put it on `queue`."""
    job.queue = queue
    enqueue_all([job])


def enqueue_all(jobs: Sequence[J]) -> None:
    """Save new jobs of one kind, and put each on its queue."""
    for job in jobs:
        job.due_at = _lease_end()
        job.in_line_since = timezone.now() if job.requested_by_id else None
    if jobs:
        type(jobs[0])._default_manager.bulk_create(jobs)
    for job in jobs:
        queues.send_task(job.TASK, job.pk, queue=job.queue)


def claim(jobs: QuerySet[J], pk: int, worker: str, **changes: Any) -> J | None:
    """Return the job, now leased to `worker`, or None if it is held or done."""
    job = jobs.filter(pk=pk, worker="", due_at__isnull=False).first()
    if job is None:
        return None
    changes |= {"worker": worker, "attempt": job.attempt + 1, "due_at": _lease_end()}
    if not _same_attempt(job).update(**changes):
        return None
    vars(job).update(changes)
    priority.move_others_back(job)
    return job


def complete(job: J, **changes: Any) -> bool:
    """Mark the job done, if this attempt is still the current one."""
    return bool(_same_attempt(job).update(due_at=None, **changes))


def refund_attempt(job: Job) -> None:
    """Don't count the attempt that has just failed on this worker."""
    if _same_attempt(job).update(attempt=job.attempt - 1):
        job.attempt -= 1


def take_overdue(jobs: QuerySet[J]) -> Iterator[J]:
    """Lease each overdue job to the sweeper, unless it has been renewed since it was read."""
    for job in _overdue(jobs):
        still_overdue = _same_attempt(job).filter(due_at__lt=timezone.now())
        if still_overdue.update(worker=SWEEPER, due_at=_lease_end()):
            why = f"{job.worker} has fallen silent" if job.worker else "its message may be lost"
            logger.warning("%s is overdue: %s", capfirst(str(job)), why, extra=job.log_fields())
            job.worker = SWEEPER
            yield job


def _overdue(jobs: QuerySet[J]) -> QuerySet[J]:
    """The jobs whose lease ran out, or whose message may be lost.

    A message counts as lost only if its queue has fewer messages than waiting jobs.
    """
    now = timezone.now()
    waiting = jobs.filter(worker="", due_at__isnull=False).values_list("queue")
    counts = waiting.annotate(count=Count("pk"), late=Count("pk", filter=Q(due_at__lt=now)))
    short = [queue for queue, count, late in counts if late and queues.is_shorter(queue, count)]
    lost = jobs.filter(~Q(worker="") | Q(queue__in=short), due_at__lt=now)
    return lost.order_by("due_at")[:SWEEP_BATCH]


def is_held(job: Job) -> bool:
    """Whether this attempt is still the current one."""
    return _same_attempt(job).exists()


def is_out_of_attempts(job: Job) -> bool:
    return job.attempt >= MAX_ATTEMPTS


@contextmanager
def renewing(job: Job) -> Iterator[Callable[[], None]]:
    """Keep the lease while the block runs. Yields a check that raises once it is lost."""
    lost = threading.Event()
    name = str(job)  # now, since that can take a query

    def renew() -> None:
        try:
            if not _same_attempt(job).update(due_at=_lease_end()):
                lost.set()
        except Error as error:
            logger.warning("Couldn't renew the lease on %s: %s", name, error)

    def check() -> None:
        if lost.is_set():
            raise LeaseLost(f"{name} is no longer this worker's")

    database.release_connection()  # the database may be restarted before the block ends
    with repeating(renew, settings.ARENA_LEASE.total_seconds() / 4):
        yield check


def _same_attempt(job: J) -> QuerySet[J]:
    return type(job)._default_manager.filter(
        pk=job.pk, attempt=job.attempt, worker=job.worker, due_at__isnull=False
    )


def _lease_end() -> datetime:
    return timezone.now() + settings.ARENA_LEASE
