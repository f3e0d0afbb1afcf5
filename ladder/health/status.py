"""How the site is doing, for the status page, the metrics and `doctor`."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median

from django.db.models import Count, Min
from django.utils import timezone
from django.utils.functional import cached_property

from ladder.health import storage
from ladder.matches.models import Match, Seat
from ladder.submissions.models import Version
from ladder.workers import queues
from ladder.workers.backlog import Backlog, backlogs
from ladder.workers.models import Worker

RECENT = timedelta(minutes=5)
SAMPLE = 1000  # the most matches that are looked at, however busy the site is
BUSIEST_ACCOUNTS = 5


@dataclass(frozen=True)
class Throughput:
    """Figures for the matches that workers ended in the last five minutes."""

    per_minute: float
    median_wait: float  # seconds from being made to being claimed
    median_length: float
    endings: Counter[str]  # by reason


@dataclass(frozen=True)
class Unsettled:
    """The matches that have ended and aren't yet rated."""

    count: int
    since: datetime | None


class SiteStatus:
    @cached_property
    def workers(self) -> list[Worker]:
        return list(Worker.objects.alive().order_by("role", "started_at"))

    @cached_property
    def backlogs(self) -> list[Backlog]:
        return backlogs(self.workers)

    @cached_property
    def disk_is_full(self) -> bool:
        return storage.is_full()

    @cached_property
    def broker_error(self) -> str:
        """It may name the broker's host, so it is for operators only."""
        try:
            queues.length(queues.SCHEDULER)
        except queues.BROKER_ERRORS as error:
            return str(error) or type(error).__name__
        return ""

    @property
    def broker_is_up(self) -> bool:
        return not self.broker_error

    @cached_property
    def unsettled(self) -> Unsettled:
        matches = Match.objects.filter(needs_settling=True)
        return Unsettled(**matches.aggregate(count=Count("pk"), since=Min("finished_at")))

    @cached_property
    def throughput(self) -> Throughput:
        now = timezone.now()
        latest = Match.objects.exclude(queue="").order_by("-pk")[:SAMPLE]
        rows = list(latest.values_list("created_at", "started_at", "finished_at", "reason"))
        since = max(now - RECENT, rows[-1][0]) if len(rows) == SAMPLE else now - RECENT
        ended = [
            (made, began or end, end, reason)
            for made, began, end, reason in rows
            if end and end > since
        ]
        return Throughput(
            per_minute=len(ended) / ((now - since) / timedelta(minutes=1)),
            median_wait=_median_seconds([began - made for made, began, _, _ in ended]),
            median_length=_median_seconds([end - began for _, began, end, _ in ended]),
            endings=Counter(reason for *_, reason in ended),
        )

    @cached_property
    def busiest_accounts(self) -> list[tuple[str, int]]:
        """The accounts whose bots are in the most waiting trials and matches, and in how many."""
        trials = Version.objects.filter(due_at__isnull=False, worker="")
        seats = Seat.objects.filter(match__due_at__isnull=False, match__worker="")
        jobs = Counter(dict(trials.values_list("bot__owner__name").annotate(Count("pk"))))
        by_owner = seats.values_list("version__bot__owner__name")
        jobs.update(dict(by_owner.annotate(Count("match", distinct=True))))
        return [(name, count) for name, count in jobs.most_common() if name][:BUSIEST_ACCOUNTS]


def _median_seconds(spans: list[timedelta]) -> float:
    return median([span.total_seconds() for span in spans] or [0])
