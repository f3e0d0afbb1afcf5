"""What needs an operator's attention: what is wrong, and what to do about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.utils import timezone

from bots.packages import ALL_RUNTIMES
from ladder.health import storage
from ladder.health.status import SiteStatus
from ladder.workers.backlog import Backlog
from ladder.workers.models import DISK, Worker
from ladder.workers.registration import NEEDED_MB

Role = Worker.Role

LONG_WAIT = {Role.MATCHES: timedelta(minutes=2), Role.LIVE: timedelta(seconds=10)}
LONG_IDLE = timedelta(seconds=20)  # well over the gap between two jobs
LONG_UNRATED = timedelta(minutes=1)


class Kind(StrEnum):
    DISK_FULL = "disk-full"
    BROKER_DOWN = "broker-down"
    NO_SCHEDULER = "no-scheduler"
    NO_MATCH_WORKER = "no-match-worker"
    NO_LIVE_WORKER = "no-live-worker"
    BROKEN_WORKER = "broken-worker"
    NO_SANDBOX = "no-sandbox"
    NO_RUNTIME = "no-runtime"
    UNDELIVERED = "undelivered"
    TOO_FEW_WORKERS = "too-few-workers"
    UNRATED = "unrated"


@dataclass(frozen=True)
class Alert:
    """Anyone may read `what` and `remedy`. `workers` shows host names, so it is for operators."""

    kind: Kind
    what: str
    remedy: str = ""
    workers: tuple[str, ...] = ()

    @property
    def remedy_in_parts(self) -> list[str]:
        """Text at even indexes, and commands at odd ones."""
        return self.remedy.split("`")

    def __str__(self) -> str:
        who = f"({', '.join(self.workers)})" if self.workers else ""
        return " ".join(filter(None, [self.what, self.remedy, who]))


DISK_FULL = Alert(Kind.DISK_FULL, storage.FULL_DISK, storage.FULL_DISK_REMEDY)
_MISSING_ROLE = {
    Role.SCHEDULER: Alert(
        Kind.NO_SCHEDULER,
        "No scheduler is up, so nobody is paired, clocks stand still and lost jobs stay lost.",
        "Start `schedule`.",
    ),
    Role.MATCHES: Alert(
        Kind.NO_MATCH_WORKER,
        "No match worker is taking jobs, so uploads and matches wait.",
        "Start `work`.",
    ),
    Role.LIVE: Alert(
        Kind.NO_LIVE_WORKER,
        "No live worker is taking jobs, so bots don’t move against people.",
        "Start `work --live`.",
    ),
}
_TOO_FEW = {
    Role.MATCHES: Alert(
        Kind.TOO_FEW_WORKERS,
        "Uploads or matches wait a long time, since every worker that can run them is busy.",
        "Start more of `work`, one for each core, or give bots less time with ARENA_CEILINGS.",
    ),
    Role.LIVE: Alert(
        Kind.TOO_FEW_WORKERS,
        "People wait for bots’ moves, since every live worker that can run them is busy.",
        "Start more of `work --live`.",
    ),
}


def find_alerts(status: SiteStatus) -> list[Alert]:
    """Causes only: a queue that grows because the broker is down isn't a second alert."""
    if status.disk_is_full:  # then workers can't even record that they are up
        return [DISK_FULL]
    roles = {worker.role for worker in status.workers if not worker.is_halted}
    found = [
        *_broker_alerts(status),
        *(alert for role, alert in _MISSING_ROLE.items() if role not in roles),
        *_worker_alerts(status.workers),
    ]
    for role in LONG_WAIT:
        waiting = [b for b in status.backlogs if b.waiting and b.role == role and role in roles]
        if any(worker.role == role and not worker.problem for worker in status.workers):
            found += _runtime_alerts(role, waiting)
        if status.broker_is_up:
            found += _wait_alerts(role, waiting, has_scheduler=Role.SCHEDULER in roles)
    if status.broker_is_up and Role.SCHEDULER in roles:
        found += _rating_alerts(status)
    return found


def _broker_alerts(status: SiteStatus) -> Iterator[Alert]:
    if not status.broker_is_up:
        remedy = "Start Redis, or mend REDIS_URL." if settings.REDIS_URL else "Check ARENA_DATA."
        yield Alert(
            Kind.BROKER_DOWN,
            "The broker can’t be reached, so no job starts.",
            f"{remedy} Waiting jobs are then sent again.",
        )


def _worker_alerts(workers: list[Worker]) -> Iterator[Alert]:
    for worker in workers:
        for fault in worker.faults:
            if fault == DISK:
                cause, remedy = "its disk is full", f"Free {NEEDED_MB} MB in its ARENA_DATA."
            else:
                cause = f"{ALL_RUNTIMES[fault].title} fails its self-test"
                remedy = "Run `doctor` on its machine, and mend what that shows."
            what = f"A worker takes {'no' if worker.is_halted else 'only some'} jobs: {cause}."
            yield Alert(Kind.BROKEN_WORKER, what, f"{remedy} It then resumes.", (worker.name,))
    for problem in dict.fromkeys(worker.problem for worker in workers if worker.problem):
        affected = _names(worker for worker in workers if worker.problem == problem)
        yield Alert(Kind.NO_SANDBOX, problem, workers=affected)


def _runtime_alerts(role: Role, waiting: list[Backlog]) -> Iterator[Alert]:
    noun = "live worker" if role == Role.LIVE else "match worker"
    for needed in dict.fromkeys(b.languages for b in waiting if not b.listeners):
        titles = " and ".join(ALL_RUNTIMES[language].title for language in needed)
        tools = " and ".join(ALL_RUNTIMES[language].tool for language in needed)
        yield Alert(
            Kind.NO_RUNTIME,
            f"Jobs are waiting for a {noun} that has {titles}, and none has.",
            f"Install {tools} on a worker’s machine, check with `doctor`, and restart the worker.",
        )


def _wait_alerts(role: Role, waiting: list[Backlog], *, has_scheduler: bool) -> Iterator[Alert]:
    late = [b for b in waiting if b.listeners and b.longest_wait > LONG_WAIT[role].total_seconds()]
    if any(not _idle_workers(backlog) for backlog in late):
        yield _TOO_FEW[role]
    # The sweeper takes up to one lease to replace a lost message.
    overdue = (settings.ARENA_LEASE + LONG_IDLE).total_seconds()
    idle = [worker for b in waiting if b.longest_wait > overdue for worker in _idle_workers(b)]
    if idle and has_scheduler:
        yield Alert(
            Kind.UNDELIVERED,
            "Jobs wait while a worker that could run them is idle, so they don’t reach it.",
            "Give every process the same REDIS_URL, and restart that worker.",
            _names(idle),
        )


def _rating_alerts(status: SiteStatus) -> Iterator[Alert]:
    if status.unsettled.since and timezone.now() - status.unsettled.since > LONG_UNRATED:
        yield Alert(
            Kind.UNRATED,
            "Matches have ended and are still not rated.",
            "Look for `settle_match` in the scheduler’s log. If it is silent, restart it.",
        )


def _idle_workers(backlog: Backlog) -> list[Worker]:
    return [worker for worker in backlog.listeners if worker.idle_for > LONG_IDLE]


def _names(workers: Iterable[Worker]) -> tuple[str, ...]:
    return tuple(sorted({worker.name for worker in workers}))
