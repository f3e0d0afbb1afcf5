"""How the site is doing, for the status page, the metrics and `doctor`."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import median

from django.utils import timezone

from bots.packages import RUNTIMES
from ladder.matches.models import Match
from ladder.workers import queues
from ladder.workers.backlog import Backlog, backlogs
from ladder.workers.models import DISK, Worker

LATELY = timedelta(minutes=5)
SAMPLE = 1000  # the most matches that are looked at, however busy the site is


@dataclass(frozen=True)
class Pace:
    """Of the matches that workers have ended lately."""

    a_minute: float
    median_wait: float  # seconds from being made to being claimed
    median_length: float
    endings: Counter[str]  # by reason


class Vitals:
    @cached_property
    def workers(self) -> list[Worker]:
        return list(Worker.objects.heard_from().order_by("role", "started_at"))

    @cached_property
    def backlogs(self) -> list[Backlog]:
        return backlogs(self.workers)

    @cached_property
    def broker_is_up(self) -> bool:
        try:
            queues.length(queues.CHORES)
        except queues.BROKER_ERRORS:
            return False
        return True

    @cached_property
    def unsettled(self) -> int:
        return Match.objects.filter(needs_settling=True).count()

    @cached_property
    def pace(self) -> Pace:
        now = timezone.now()
        latest = Match.objects.exclude(queue="").order_by("-pk")
        rows = list(
            latest.values_list("created_at", "started_at", "finished_at", "reason")[:SAMPLE]
        )
        since = max(now - LATELY, rows[-1][0]) if len(rows) == SAMPLE else now - LATELY
        ended = [
            (made, began or end, end, reason)
            for made, began, end, reason in rows
            if end and end > since
        ]
        return Pace(
            a_minute=len(ended) / ((now - since) / timedelta(minutes=1)),
            median_wait=_median_seconds([began - made for made, began, _, _ in ended]),
            median_length=_median_seconds([end - began for _, began, end, _ in ended]),
            endings=Counter(reason for *_, reason in ended),
        )

    @cached_property
    def concerns(self) -> list[str]:
        """What needs an operator's attention, a sentence each."""
        roles = {worker.role for worker in self.workers if not worker.is_halted}
        return [
            *([] if self.broker_is_up else ["The broker can’t be reached, so no job starts."]),
            *(sentence for role, sentence in _WITHOUT.items() if role not in roles),
            *(_fault(worker, fault) for worker in self.workers for fault in worker.faults),
            *dict.fromkeys(worker.problem for worker in self.workers if worker.problem),
            *(
                f"No worker listens to {backlog.queue}, where jobs are waiting."
                for backlog in self.backlogs
                if backlog.waiting and not backlog.listeners
            ),
        ]


_WITHOUT = {
    Worker.Role.SCHEDULER: "No scheduler is up, so nobody is paired and clocks stand still.",
    Worker.Role.MATCHES: "No match worker is taking jobs, so uploads and matches wait.",
    Worker.Role.LIVE: "No live worker is taking jobs, so bots don’t move against people.",
}


def _fault(worker: Worker, fault: str) -> str:
    what = "its disk is full" if fault == DISK else f"{RUNTIMES[fault].title} fails its self-test"
    return f"{worker} takes {'no' if worker.is_halted else 'only some'} jobs: {what}."


def _median_seconds(spans: list[timedelta]) -> float:
    return median([span.total_seconds() for span in spans] or [0])
