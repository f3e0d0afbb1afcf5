"""The jobs that aren't done, queue by queue, as the database has them."""

from collections import Counter
from dataclasses import dataclass

from django.apps import apps
from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from ladder.workers import queues
from ladder.workers.models import Job, Worker


@dataclass(frozen=True)
class Backlog:
    queue: str
    waiting: int
    running: int
    longest_wait: float  # seconds since the oldest waiting job's message was sent
    listeners: int


def backlogs(workers: list[Worker]) -> list[Backlog]:
    """Each queue that has jobs, and how many of these workers listen to it."""
    listeners = Counter(queue for worker in workers for queue in _queues_of(worker))
    kinds = [model for model in apps.get_models() if issubclass(model, Job)]
    found = [backlog for kind in kinds for backlog in _backlogs_of(kind, listeners)]
    return sorted(found, key=lambda backlog: backlog.queue)


def _backlogs_of(kind: type[Job], listeners: Counter[str]) -> list[Backlog]:
    unheld = Q(worker="")
    by_queue = kind._default_manager.filter(due_at__isnull=False).values_list("queue")
    rows = by_queue.annotate(
        waiting=Count("pk", filter=unheld),
        held=Count("pk", filter=~unheld),
        due=Min("due_at", filter=unheld),
    )
    due_if_sent_now = timezone.now() + settings.ARENA_LEASE
    return [
        Backlog(
            queue,
            waiting,
            running,
            max(0, (due_if_sent_now - due).total_seconds()) if due else 0,
            listeners[queue],
        )
        for queue, waiting, running, due in rows
    ]


def _queues_of(worker: Worker) -> list[str]:
    if worker.is_halted or worker.role == Worker.Role.SCHEDULER:
        return []
    is_live = worker.role == Worker.Role.LIVE
    return (queues.of_live_worker if is_live else queues.of_match_worker)(worker.runtimes)
