"""A site under a crowd: a class that signs up and uploads at once, and a table's spectators.

Run it with `python -m benchmarks.crowd`, or add `embedded` or `postgres` for one database.
It starts sites of its own on loopback. It reads /proc, so it needs Linux.
"""

import os
import resource
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.match import PLAIN_BOT
from tests.e2e.crowd import Game, Pupil, Spectators, WebProcess
from tests.e2e.servers import Postgres, Redis, wait_for
from tests.e2e.site import Site

CLASS_SIZE = 60
MOVES = 30
USUAL_FILES = 1024
WAITING_TRIALS = "submissions_version WHERE status = 'checking' AND worker = ''"
LADDER_MATCHES = "matches_match WHERE queue <> '' AND started_at IS NOT NULL"


@contextmanager
def new_site(database: str, *options: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"ARENA_VISITOR_REQUESTS_PER_SECOND": "1000"}  # all come from one address
        if database == "postgres":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        yield stack.enter_context(Site(folder, options=options, **settings))


def a_class_arrives(database: str) -> None:
    """Hashing spreads the first uploads out, so it is the second that fill the queue."""
    with new_site(database) as site:
        wait_for(lambda: site.count("workers_worker WHERE role = 'matches'") >= 2, "the workers")
        game, pupils = Game(site), [Pupil(site, f"pupil-{n}") for n in range(CLASS_SIZE)]
        for title, action in [
            ("sign up and upload", Pupil.sign_up_and_upload),
            ("send a new version", Pupil.send_new_version),
        ]:
            print(f"{CLASS_SIZE} {title} at once")
            calls = [partial(action, p, f"{PLAIN_BOT}# {p.name} {title}\n") for p in pupils]
            all_at_once(site, game, calls)


def all_at_once(site: Site, game: Game, calls: list[Callable[[], list[int]]]) -> None:
    has_ended = threading.Event()
    with ThreadPoolExecutor(len(calls) + 2) as threads:
        moves = threads.submit(keep_moving, game, has_ended)
        queue = threads.submit(watch_queue, site, has_ended)
        began = time.perf_counter()
        try:
            answers = [threads.submit(call) for call in calls]
            statuses = Counter(status for answer in answers for status in answer.result())
            uploaded = time.perf_counter() - began
            checking = "submissions_version WHERE status = 'checking'"
            wait_for(lambda: not site.count(checking), "the trials", seconds=600)
            tried = time.perf_counter() - began
        finally:
            has_ended.set()
    waits, (most_waiting, overtakers) = moves.result(), queue.result()
    print(f"  Answers: {dict(statuses)}. All uploaded in {uploaded:.0f} s, tried in {tried:.0f} s")
    print(f"  Up to {most_waiting} trials waited, and {overtakers} ladder matches went before one")
    median = statistics.median(waits)
    print(f"  A move: median {median:.2f} s, slowest {max(waits):.2f} s of {len(waits)} (aim: 3)")


def keep_moving(game: Game, has_ended: threading.Event) -> list[float]:
    waits = []
    while not has_ended.wait(0.2):
        began = time.perf_counter()
        game.move()
        waits.append(time.perf_counter() - began)
    return waits


def watch_queue(site: Site, has_ended: threading.Event) -> tuple[int, int]:
    """The most trials that waited, and the matches that started while one of them kept waiting."""
    most, count, waiting, started = 0, 0, set(), 0
    while not has_ended.wait(0.2):
        started_now = site.count(LADDER_MATCHES)
        waiting_now = set(site.sql(f"SELECT id FROM {WAITING_TRIALS}"))
        count += started_now - started if waiting & waiting_now else 0
        waiting, started = waiting_now, site.count(LADDER_MATCHES)
        most = max(most, len(waiting))
    return most, count


def spectators_arrive(database: str, crowds: list[int], files: int) -> None:
    with new_site(database, "--workers", "0", "--live-workers", "0") as site:
        web = WebProcess(site)
        if files:
            resource.prlimit(web.pid, resource.RLIMIT_NOFILE, (files, files))
        print(f"With {files or 'as many'} descriptors{'' if files else ' as the system allows'}")
        for size in crowds:
            game = Game(site)
            with Spectators(site, game.id, size) as spectators:
                before = web.cpu_seconds()
                for _ in range(MOVES):
                    spectators.wait_for_revision(game.move()["revision"])
                cost = (web.cpu_seconds() - before) / MOVES
                print(
                    f"  {size} viewers: answers {dict(spectators.statuses)}, "
                    f"{cost * 1e3:.0f} ms of CPU a move, {web.threads()} threads, "
                    f"{web.descriptors()} descriptors; a page answers {site.page('/').status_code}"
                )
            wait_for(lambda: web.descriptors() < 100, "the streams to close")
        print(f"  Tracebacks in the log: {site.log.count('Traceback')}")


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    for database in sys.argv[1:] or ["embedded", "postgres"]:
        print(f"\n{database}: {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        a_class_arrives(database)
        spectators_arrive(database, [1, 600, 2000], USUAL_FILES)
        spectators_arrive(database, [2000], files=0)


if __name__ == "__main__":
    main()
