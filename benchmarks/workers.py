"""Rated matches through Celery, PostgreSQL and Redis: their speed, their cost, and memory.

Run it with `python -m benchmarks.workers`, on an idle machine. The bots answer `legal[0]`, so
that the platform's share of each match is as large as it can be.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import redis

from bots.limits import Limits
from bots.match import play_match
from bots.packages import Package, Program, Workshop
from bots.record import Player
from bots.referee import Referee
from tests.e2e import entrants
from tests.e2e.cluster import Cluster
from tests.e2e.faults import children_of
from tests.e2e.servers import wait_for
from tests.e2e.site import PYTHON_ONLY

SECONDS = 30
TARGET = 300
SHORT_TARGET = 30  # for memory, where the number of matches matters and their length doesn't
PLAYERS = (Player("first", "bot"), Player("second", "bot"))


@contextmanager
def playing(target: int) -> Iterator[Cluster]:
    """A cluster with one worker, whose ladder never rests."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(Path(folder), ARENA_EAGER_MATCHES="1000000", **PYTHON_ONLY) as site,
    ):
        site.manage("prepare")
        entrants.pause_ladders(site)
        site.worker, site.scheduler = site.spawn("work"), site.spawn("schedule")
        site.serve()
        entrants.found_ladder(site, bots_each=2, target=target)
        entrants.wait_for_matches(site, 10)
        yield site


def watch(site: Cluster) -> tuple[list[str], float, dict[str, float]]:
    """The seeds of the matches rated in a spell, their rate, and what one of them cost."""
    first, before, began = entrants.rated(site), _meters(site), time.monotonic()
    time.sleep(SECONDS)
    last, after, seconds = entrants.rated(site), _meters(site), time.monotonic() - began
    seeds = site.sql(
        "SELECT seed FROM matches_match JOIN ratings_ledgerrow ON match_id = matches_match.id "
        f"WHERE number % 2 = 0 AND number / 2 BETWEEN {first + 1} AND {last}"
    )
    costs = {name: (after[name] - before[name]) / len(seeds) for name in before}
    return [seed for (seed,) in seeds], len(seeds) / seconds, costs


def referee_alone(seeds: list[str], processes: int) -> float:
    """Matches a second, for the same matches in the same sandbox with nothing else."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(processes) as pool:
        play = partial(_play, Path(folder))
        list(pool.map(play, seeds[: 2 * processes]))
        began = time.monotonic()
        list(pool.map(play, seeds))
        return len(seeds) / (time.monotonic() - began)


def speed() -> None:
    with playing(TARGET) as site:
        seeds_of_one, one, _ = watch(site)
        site.spawn("work")
        wait_for(lambda: site.count("workers_worker WHERE role = 'matches'") == 2, "a worker")
        entrants.wait_for_matches(site, 20)
        seeds_of_two, two, costs = watch(site)
    one_alone, two_alone = referee_alone(seeds_of_one, 1), referee_alone(seeds_of_two, 2)
    print(f"Two workers: {two:.2f} rated matches a second; two referees alone: {two_alone:.2f}")
    print(f"  that is {two / two_alone:.0%} (target: at least 80%)")
    print(f"One worker: {one:.2f}; one referee alone: {one_alone:.2f} ({one / one_alone:.0%})")
    print(f"  two workers are {two / one:.2f} times one (target: at least 1.7)")
    print(f"  two referees alone are {two_alone / one_alone:.2f} times one")
    print("One match, with its share of the scheduler's chores, costs:")
    for name, cost in costs.items():
        print(f"  {name}: {cost:,.1f}")


def memory() -> None:
    with playing(SHORT_TARGET) as site:
        sizes = []
        for matches in (200, 2000):
            while entrants.rated(site) < matches:
                assert site.worker.poll() is None, site.log
                time.sleep(1)
            pages = int(Path(f"/proc/{site.worker.pid}/statm").read_text().split()[1])
            sizes.append(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)
    print(f"A worker's memory: {sizes[0]:.1f} MB after 200 matches, {sizes[1]:.1f} after 2,000")
    print(f"  that is {sizes[1] / sizes[0] - 1:+.1%} (target: within 10%)")


def main() -> None:
    print(f"Load before starting: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
    speed()
    memory()


@cache
def _program(cache_folder: Path) -> Program:
    return Workshop(cache_folder).build(Package.of({"bot.py": entrants.FIRST_LEGAL.encode()}))


def _play(cache_folder: Path, seed: str) -> None:
    program = _program(cache_folder)
    play_match(Referee("crapette", seed, PLAYERS, TARGET), (program, program), Limits())


def _meters(site: Cluster) -> dict[str, float]:
    [(transactions, log, size)] = site.sql(
        "SELECT xact_commit, pg_current_wal_lsn() - '0/0', pg_database_size(datname) "
        "FROM pg_stat_database WHERE datname = current_database()"
    )
    with redis.Redis.from_url(site.redis.url) as client:
        info = client.info()
    return {
        "ms of PostgreSQL's CPU": _cpu_ms(site.postgres.process.pid),
        "transactions": transactions,
        "KB of write-ahead log": float(log) / 1024,
        "KB stored": size / 1024,
        "ms of Redis's CPU": 1000 * (info["used_cpu_sys"] + info["used_cpu_user"]),
        "Redis commands": info["total_commands_processed"],
        "ms of the scheduler's CPU": _cpu_ms(site.scheduler.pid),
    }


def _cpu_ms(pid: int) -> float:
    """Of the process and all its children, whether they have ended or not."""
    with suppress(OSError):
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        own = 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        return own + sum(map(_cpu_ms, children_of(pid)))
    return 0


if __name__ == "__main__":
    main()
