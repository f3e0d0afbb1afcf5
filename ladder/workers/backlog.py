"""The jobs that aren't done, queue by queue, as the database has them."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from bots.packages import RUNTIMES
from ladder.workers import queues
from ladder.workers.models import Job, Worker, job_models


@dataclass(frozen=True)
class Backlog:
    queue: str
    waiting: int
    running: int
    longest_wait: float  # seconds since the oldest waiting job's message was sent
    listeners: list[Worker]

    @property
    def role(self) -> Worker.Role:
        is_live = self.queue in queues.of_live_worker(RUNTIMES)
        return Worker.Role.LIVE if is_live else Worker.Role.MATCHES

    @property
    def languages(self) -> tuple[str, ...]:
        """What a worker must have to listen to it."""
        return tuple(word for word in self.queue.split("-") if word in RUNTIMES)


def backlogs(workers: list[Worker]) -> list[Backlog]:
    """Each queue that has jobs, and which of these workers listen to it."""
    found = [backlog for kind in job_models() for backlog in _backlogs_of(kind, workers)]
    return sorted(found, key=lambda backlog: backlog.queue)


def _backlogs_of(kind: type[Job], workers: list[Worker]) -> Iterator[Backlog]:
    unheld = Q(worker="")
    by_queue = kind._default_manager.filter(due_at__isnull=False).values_list("queue")
    rows = by_queue.annotate(
        waiting=Count("pk", filter=unheld),
        held=Count("pk", filter=~unheld),
        due=Min("due_at", filter=unheld),
    )
    due_if_sent_now = timezone.now() + settings.ARENA_LEASE
    for queue, waiting, running, due in rows:
        longest_wait = max(0, (due_if_sent_now - due).total_seconds()) if due else 0
        listeners = [worker for worker in workers if queue in worker.queues]
        yield Backlog(queue, waiting, running, longest_wait, listeners)
