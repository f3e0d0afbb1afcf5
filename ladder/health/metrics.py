"""The site's status for Prometheus. It comes from the database, so any web process will do."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Max
from prometheus_client import generate_latest
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bots.packages import RUNTIMES
from ladder.health.alerts import Alert, Kind, find_alerts
from ladder.health.status import SiteStatus
from ladder.matches.models import Match
from ladder.realtime.stream_server import StreamServer
from ladder.workers.models import Worker


def render_metrics() -> bytes:
    return generate_latest(_Site())


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        site_status = SiteStatus()
        yield from _of_workers(site_status.workers)
        yield from _of_queues(site_status)
        yield from _of_matches(site_status)
        yield from _of_alerts(find_alerts(site_status))
        yield _gauge(
            "open_streams", "Event streams of this web process.", StreamServer.open_streams
        )


def _of_alerts(concerns: list[Alert]) -> Iterator[Metric]:
    kinds = {kind.value: sum(concern.kind == kind for concern in concerns) for kind in Kind}
    yield _gauge("concerns", "Things that the status page warns of.", len(concerns))
    yield _by("kind", "concern", "Those things, by their cause.", kinds)


def _of_workers(workers: list[Worker]) -> Iterator[Metric]:
    working = [worker for worker in workers if not worker.is_halted]
    roles = {role: sum(worker.role == role for worker in working) for role in Worker.Role.values}
    players = [worker for worker in working if worker.role == Worker.Role.MATCHES]
    languages = {name: sum(name in worker.runtimes for worker in players) for name in RUNTIMES}
    busy = {role: sum(w.role == role and not w.idle_since for w in working) for role in roles}
    yield _by("role", "workers", "Processes that take jobs.", roles)
    yield _by("role", "busy_workers", "Those that have a task in hand.", busy)
    yield _by("language", "runtimes", "Match workers that can run the language.", languages)
    yield _gauge("halted_workers", "Workers too broken for jobs.", len(workers) - len(working))


def _of_queues(site_status: SiteStatus) -> Iterator[Metric]:
    yield _gauge("broker_up", "Whether the broker answers.", site_status.broker_is_up)
    for name, meaning, column in [
        ("queue_waiting", "Jobs that no worker holds.", "waiting"),
        ("queue_running", "Jobs that a worker holds.", "running"),
        ("queue_wait_seconds", "How long the oldest job has waited.", "longest_wait"),
    ]:
        yield _by(
            "queue", name, meaning, {b.queue: getattr(b, column) for b in site_status.backlogs}
        )


def _of_matches(site_status: SiteStatus) -> Iterator[Metric]:
    made, pace = Match.objects.aggregate(last=Max("pk", default=0))["last"], site_status.pace
    yield CounterMetricFamily("arena_matches", "Matches made, by the highest id.", made)
    yield _gauge(
        "unsettled_matches", "Matches ended and not yet rated.", site_status.unsettled.count
    )
    yield _gauge("match_wait_seconds", "Median wait for a worker, lately.", pace.median_wait)
    yield _gauge("match_seconds", "Median length of a match, lately.", pace.median_length)
    yield _by("reason", "recent_matches", "Matches that workers ended lately.", pace.endings)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"arena_{name}", meaning, value)


def _by(label: str, name: str, meaning: str, values: Mapping[str, Any]) -> Metric:
    family = GaugeMetricFamily(f"arena_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
