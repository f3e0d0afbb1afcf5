"""Which job a worker does next. The database decides, since a broker orders only within a queue.

A job that someone requested goes ahead of routine ladder matches. Those who requested jobs take
turns: each time that one of theirs starts, their others go to the back of the line.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet, Value
from django.utils import timezone

from ladder.workers import queues
from ladder.workers.models import Job, job_models

# After this, no other match goes ahead of a ladder match, so a tournament can't stop the ladders.
MAX_POSTPONEMENT = timedelta(minutes=1)


class JobId(NamedTuple):
    task: str
    pk: int


def swap_for_more_urgent(model: type[Job], pk: int) -> JobId | None:
    """The job to do in place of this one, if any. This one then goes back on its queue."""
    first = _first_requested(job_models())
    if first in (None, (model.TASK, pk)) or not (job := _waiting(model).filter(pk=pk).first()):
        return None
    if _is_starved(job):
        first = _first_requested([other for other in job_models() if other is not model])
    if first:
        _waiting(model).filter(pk=pk, in_line_since=None).update(in_line_since=timezone.now())
        queues.send_task(job.TASK, job.pk, queue=job.queue)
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
    return since is not None and timezone.now() - since > MAX_POSTPONEMENT


def _first_requested(models: list[type[Job]]) -> JobId | None:
    first, *others = (
        _waiting(model)
        .filter(requested_by__isnull=False, queue__in=queues.listened_to())
        .annotate(task=Value(model.TASK))
        .values_list("task", "id", "in_line_since")
        for model in models
    )
    row = first.union(*others, all=True).order_by("in_line_since", "id").first()
    return JobId(*row[:2]) if row else None


def _waiting(model: type[Job]) -> QuerySet[Job]:
    return model._default_manager.filter(worker="", due_at__isnull=False)
