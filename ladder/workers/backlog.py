"""The unfinished jobs of each queue, counted in the database."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from bots.packages import ALL_RUNTIMES
from ladder.workers import queues
from ladder.workers.models import Worker, job_models


@dataclass(frozen=True)
class Backlog:
    queue: str
    waiting: int
    running: int
    longest_wait: float  # seconds since the oldest waiting job's message was sent
    listeners: list[Worker]

    @property
    def role(self) -> Worker.Role:
        is_live = self.queue in queues.of_live_worker(ALL_RUNTIMES)
        return Worker.Role.LIVE if is_live else Worker.Role.MATCHES

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that a worker needs for this queue."""
        return tuple(word for word in self.queue.split("-") if word in ALL_RUNTIMES)


def backlogs(workers: list[Worker]) -> list[Backlog]:
    """Each queue that has jobs, and which of these workers listen to it."""
    found, unclaimed = [], Q(worker="")
    due_if_sent_now = timezone.now() + settings.ARENA_LEASE
    for model in job_models():
        by_queue = model._default_manager.filter(due_at__isnull=False).values_list("queue")
        for queue, waiting, running, due in by_queue.annotate(
            waiting=Count("pk", filter=unclaimed),
            running=Count("pk", filter=~unclaimed),
            due=Min("due_at", filter=unclaimed),
        ):
            longest_wait = max(0, (due_if_sent_now - due).total_seconds()) if due else 0
            listeners = [worker for worker in workers if queue in worker.queues]
            found.append(Backlog(queue, waiting, running, longest_wait, listeners))
    return sorted(found, key=lambda backlog: backlog.queue)
