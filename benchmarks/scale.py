"""Pages, the scheduler and streams with 100,000 and 1,000,000 matches among 10,000 entrants.

Run it with `python -m benchmarks.scale`. It needs about 4 GB of disk. Each size has its own
database and web server, and requests go to the two in turn, so a busy moment slows them alike.
"""

import logging
import os
import socket
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from random import Random

import django
import httpx

from tests.e2e.cluster import Cluster
from tests.e2e.servers import Postgres
from tests.e2e.site import Installation
from tests.ladder.routes import ROUTES

SIZES = SMALL, LARGE = 100_000, 1_000_000
REQUESTS = 60
STREAMS = 500
WORKERS = 16
AS_IN_COMPOSE = ["-c", "shared_buffers=512MB", "-c", "random_page_cost=1.1"]
UNTHROTTLED = {"ARENA_VISITOR_REQUESTS_PER_SECOND": "100000"}


def fill(site: Cluster) -> str:
    """Fill the site to the larger size. Returns the URL of a copy made at the smaller."""
    from django.db import connection

    from benchmarks import scale_fill

    site.manage("prepare")
    scale_fill.enter_everyone()
    scale_fill.play_until(SMALL)
    connection.close()
    connection.close_pool()
    site.sql("CREATE DATABASE small TEMPLATE postgres")
    scale_fill.play_until(LARGE)
    return site.postgres.url.removesuffix("postgres") + "small"


def names(chance: Random, matches: int) -> dict[str, object]:
    from benchmarks.scale_fill import ENTRANTS, LADDER, OWNERS, WITH_REPLAY

    return {
        "ladder": LADDER,
        "middle_page": ENTRANTS // 100,
        "last_page": ENTRANTS // 50,
        "busy": "entrant-0",
        "bot": f"entrant-{chance.randrange(1, ENTRANTS)}",
        "person": f"owner-{chance.randrange(OWNERS)}",
        "match": chance.randrange(WITH_REPLAY, matches, WITH_REPLAY),
    }


def time_routes(small: Installation, large: Installation) -> None:
    chance, misses = Random(1), 0
    print(f"{'ms at the 95th percentile':<66} {SMALL:>9,} {LARGE:>9,}  ratio")
    with httpx.Client(timeout=60, trust_env=False) as client:

        def visit(site: Installation, size: int, route: str) -> float:
            address = site.url + route.format_map(names(chance, size))
            return _seconds(lambda: client.get(address).raise_for_status())

        for route in ROUTES:
            pairs = [
                (visit(small, SMALL, route), visit(large, LARGE, route))
                for _ in range(REQUESTS + 2)
            ]
            few, many = (_p95_ms(times) for times in zip(*pairs[2:], strict=True))
            missed = many > 100 or many > 1.5 * few
            misses += missed
            print(f"{route:<66} {few:9.0f} {many:9.0f} {many / few:6.2f}{' MISSED' * missed}")
    print(f"{misses} of {len(ROUTES)} miss the target of 100 ms and a ratio of 1.5")


def time_scheduler() -> None:
    """The matches end at once, so each tick finds a quicker pace, and queues more."""
    from ladder import tasks
    from ladder.celery import app
    from ladder.matches import finishing
    from ladder.matches.models import Match
    from ladder.seasons.models import Season
    from ladder.workers.models import Worker
    from tests.ladder import make

    periodic_tasks = [
        app.tasks[name] for name, due in app.conf.beat_schedule.items() if due["schedule"] < 60
    ]
    print("A tick of every periodic task (target: under 1 s):")
    for _ in range(7):
        Worker.objects.all().delete()
        for _ in range(WORKERS):
            make.worker()
        seconds = _seconds(lambda: [task() for task in periodic_tasks])
        queued = [finishing.abort_match(match) for match in Match.objects.unfinished()]
        Match.objects.filter(needs_settling=True).update(needs_settling=False)
        print(f"  {seconds:.2f} s to queue {len(queued)} matches")
    season = Season.objects.filter(closed=False).latest("number")
    fit = _seconds(lambda: tasks.matches.fit_strengths(season.pk))
    print(f"Fitting the season's strengths, which a worker does: {fit:.1f} s")


def count_connections(site: Installation) -> None:
    from django.db import connection
    from django.utils import timezone

    from ladder.matches.creation import Terms
    from ladder.play import tables
    from tests.ladder import make

    start_by = timezone.now() + timedelta(hours=1)
    table = tables.open_table(Terms("crapette"), make.person(), make.person(), start_by=start_by)
    connection.close()
    connection.close_pool()
    request = f"GET /play/{table.pk}/events/ HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        for _ in range(STREAMS):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
            stream.sendall(request)
            lines = stack.enter_context(stream.makefile("rb"))
            assert b" 200 " in lines.readline()
            next(line for line in lines if line.startswith(b"data:"))
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        held = site.count(f"pg_stat_activity WHERE {others} AND backend_type = 'client backend'")
        page = _seconds(lambda: site.page("/matches/").raise_for_status())
    print(f"{STREAMS} open streams: {held} database connections, and a page in {page * 1e3:.0f} ms")


def main() -> None:
    print(f"Load before starting: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(Path(folder), Postgres(AS_IN_COMPOSE), **UNTHROTTLED) as large,
    ):
        os.environ |= large.environment | {"DJANGO_SETTINGS_MODULE": "ladder.settings"}
        django.setup()  # before this, no module with models can be imported
        logging.disable(logging.INFO)
        urls = {"DATABASE_URL": fill(large), "REDIS_URL": large.redis.url}
        small = Installation(Path(folder) / "small", **urls, **UNTHROTTLED)
        large.processes.append(small.spawn("serve", "--port", str(small.port)))
        small.wait_until_served(large.processes[-1])
        large.serve()
        time_routes(small, large)
        time_scheduler()
        count_connections(large)


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _p95_ms(seconds: tuple[float, ...]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    main()
