"""Which job a worker does next. The database decides, since a broker orders only within a queue.

A job that someone requested goes ahead of routine ladder matches. Those who requested jobs take
turns: each time that one of theirs starts, their others go to the back of the line.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ladder.workers import queues
from ladder.workers.models import Job, job_models

# After this, a ladder match gives way only to trials, so a long tournament can't stop the ladders.
LONGEST_PASSED_OVER = timedelta(minutes=1)


def swap_for_more_urgent(model: type[Job], pk: int) -> Job | None:
    """The job to do in place of this one, if any. This one then goes back on its queue."""
    job = _waiting(model).filter(pk=pk).first()
    if job is None:
        return None
    rivals = [each for each in job_models() if each is not model or not _is_starved(job)]
    heads = filter(None, map(_first_requested, rivals))
    first = min(heads, key=lambda head: head.in_line_since or timezone.now(), default=job)
    if first == job:
        return None
    if job.in_line_since is None:
        _waiting(model).filter(pk=pk).update(in_line_since=timezone.now())
    queues.send(job.TASK, job.pk, queue=job.queue)
    return first


def move_others_back(started: Job) -> None:
    """Put the other jobs of whoever requested this one at the back of the line."""
    for model in job_models() if started.requested_by_id else []:
        others = _waiting(model).filter(requested_by=started.requested_by_id)
        if others.exists():
            with transaction.atomic():
                # Waiting for rows that another worker is moving back could deadlock.
                free = others.select_for_update(no_key=True, skip_locked=True).values("pk")
                others.filter(pk__in=free).update(in_line_since=timezone.now())


def _is_starved(job: Job) -> bool:
    since = job.in_line_since if job.requested_by_id is None else None
    return since is not None and timezone.now() - since > LONGEST_PASSED_OVER


def _first_requested(model: type[Job]) -> Job | None:
    requested = _waiting(model).filter(requested_by__isnull=False, queue__in=queues.listened_to())
    return requested.order_by("in_line_since", "pk").first()


def _waiting(model: type[Job]) -> QuerySet[Job]:
    waiting = model._default_manager.filter(worker="", due_at__isnull=False)
    return waiting.only("queue", "requested_by", "in_line_since")
