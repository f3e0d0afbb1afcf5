"""The site's status for Prometheus. It comes from the database, so any web process will do."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Max
from prometheus_client import generate_latest
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bots.packages import ALL_RUNTIMES
from ladder.health.alerts import Alert, Kind, find_alerts
from ladder.health.status import SiteStatus
from ladder.matches.models import Match
from ladder.realtime.stream_server import StreamServer
from ladder.workers.models import Worker


def render_metrics() -> bytes:
    return generate_latest(_SiteCollector())


class _SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        status = SiteStatus()
        yield from _worker_metrics(status.workers)
        yield from _queue_metrics(status)
        yield from _match_metrics(status)
        yield from _alert_metrics(find_alerts(status))
        streams = StreamServer.open_streams
        yield _gauge("open_streams", "Event streams of this web process.", streams)


def _alert_metrics(alerts: list[Alert]) -> Iterator[Metric]:
    kinds = {kind.value: sum(alert.kind == kind for alert in alerts) for kind in Kind}
    yield _gauge("concerns", "Things that the status page warns of.", len(alerts))
    yield _gauge_by("kind", "concern", "Those things, by their cause.", kinds)


def _worker_metrics(workers: list[Worker]) -> Iterator[Metric]:
    working = [worker for worker in workers if not worker.is_halted]
    roles = {role: sum(worker.role == role for worker in working) for role in Worker.Role.values}
    playing = [worker for worker in working if worker.role == Worker.Role.MATCHES]
    languages = {name: sum(name in worker.runtimes for worker in playing) for name in ALL_RUNTIMES}
    busy = {role: sum(w.role == role and not w.idle_since for w in working) for role in roles}
    yield _gauge_by("role", "workers", "Processes that take jobs.", roles)
    yield _gauge_by("role", "busy_workers", "Those that have a task in hand.", busy)
    yield _gauge_by("language", "runtimes", "Match workers that can run the language.", languages)
    yield _gauge("halted_workers", "Workers too broken for jobs.", len(workers) - len(working))


def _queue_metrics(status: SiteStatus) -> Iterator[Metric]:
    yield _gauge("broker_up", "Whether the broker answers.", status.broker_is_up)
    for name, meaning, column in [
        ("queue_waiting", "Jobs that no worker holds.", "waiting"),
        ("queue_running", "Jobs that a worker holds.", "running"),
        ("queue_wait_seconds", "How long the oldest job has waited.", "longest_wait"),
    ]:
        values = {backlog.queue: getattr(backlog, column) for backlog in status.backlogs}
        yield _gauge_by("queue", name, meaning, values)


def _match_metrics(status: SiteStatus) -> Iterator[Metric]:
    made = Match.objects.aggregate(last=Max("pk", default=0))["last"]
    recent, endings = status.throughput, status.throughput.endings
    yield CounterMetricFamily("arena_matches", "Matches made, by the highest id.", made)
    yield _gauge("unsettled_matches", "Matches ended and not yet rated.", status.unsettled.count)
    yield _gauge("match_wait_seconds", "Median wait for a worker, lately.", recent.median_wait)
    yield _gauge("match_seconds", "Median length of a match, lately.", recent.median_length)
    yield _gauge_by("reason", "recent_matches", "Matches that workers ended lately.", endings)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"arena_{name}", meaning, value)


def _gauge_by(label: str, name: str, meaning: str, values: Mapping[str, Any]) -> Metric:
    family = GaugeMetricFamily(f"arena_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
