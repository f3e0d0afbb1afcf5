"""Rated matches through Celery, PostgreSQL and Redis: their speed, their cost, and memory.

Run it with `python -m benchmarks.workers`, on an idle machine. The bots answer `legal[0]`, so
that the platform's share of each match is as large as it can be. The things compared take short
turns, so that a change in the machine's speed affects them equally.
"""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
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

ROUNDS = 12
SECONDS = 4
WARM_UP = 3  # seconds, in which the scheduler finds the workers' pace again
TARGET = 300
SHORT_TARGET = 30  # for memory, where the number of matches matters and their length doesn't
PLAYERS = (Player("first", "bot"), Player("second", "bot"))


@dataclass
class Pace:
    matches: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return self.matches / self.seconds

    def add(self, matches: int, seconds: float) -> None:
        self.matches += matches
        self.seconds += seconds


@contextmanager
def playing(target: int) -> Iterator[Cluster]:
    """A cluster with one worker, whose ladder always has matches to play."""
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


def watch(site: Cluster) -> tuple[list[str], float]:
    """The seeds of the matches rated in one interval, and its length in seconds."""
    time.sleep(WARM_UP)
    first, began = entrants.rated(site), time.monotonic()
    time.sleep(SECONDS)
    last, seconds = entrants.rated(site), time.monotonic() - began
    seeds = site.sql(
        "SELECT seed FROM matches_match JOIN ratings_ledgerrow ON match_id = matches_match.id "
        f"WHERE number % 2 = 0 AND number / 2 BETWEEN {first + 1} AND {last}"
    )
    return [seed for (seed,) in seeds], seconds


def freeze(site: Cluster, processes: Sequence[subprocess.Popen[bytes]]) -> None:
    """Stop them at a moment when none holds a lock that another would wait for."""
    _send(signal.SIGSTOP, processes)
    others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
    while site.count(f"pg_stat_activity WHERE xact_start IS NOT NULL AND {others}"):
        _send(signal.SIGCONT, processes)
        time.sleep(0.05)
        _send(signal.SIGSTOP, processes)


def take_turns(site: Cluster, second: subprocess.Popen[bytes]) -> dict[int, tuple[Pace, Pace]]:
    """For one worker and for two: their pace, and that of as many referees on the same seeds."""
    paces = {count: (Pace(), Pace()) for count in (1, 2)}
    everyone = [site.scheduler, site.worker, second]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stack.callback(_send, signal.SIGCONT, everyone)
        play = partial(_play, Path(folder))
        pools = {count: stack.enter_context(ProcessPoolExecutor(count)) for count in paces}
        for pool in pools.values():
            list(pool.map(play, ["warm-up"] * 4))
        freeze(site, everyone)
        for _ in range(ROUNDS):
            for count, (rated, alone) in paces.items():
                _send(signal.SIGCONT, everyone[: 1 + count])
                seeds, seconds = watch(site)
                freeze(site, everyone[: 1 + count])
                rated.add(len(seeds), seconds)
                # By each match's own time, or a referee's wait for the last one would count.
                alone.add(len(seeds), sum(pools[count].map(play, seeds)) / count)
    return paces


def speed() -> None:
    with playing(TARGET) as site:
        second = site.spawn("work")
        wait_for(lambda: site.count("workers_worker WHERE role = 'matches'") == 2, "a worker")
        entrants.wait_for_matches(site, 20)
        first, before = entrants.rated(site), _counters(site)
        paces = take_turns(site, second)
        matches, after = entrants.rated(site) - first, _counters(site)
    (one, one_alone), (two, two_alone) = ([pace.rate for pace in pair] for pair in paces.values())
    print(f"Two workers: {two:.2f} rated matches a second; two referees alone: {two_alone:.2f}")
    print(f"  that is {two / two_alone:.0%} (target: at least 80%)")
    print(f"One worker: {one:.2f}; one referee alone: {one_alone:.2f} ({one / one_alone:.0%})")
    print(f"  two workers are {two / one:.2f} times one (target: at least 1.7)")
    print(f"  two referees alone are {two_alone / one_alone:.2f} times one")
    print("One match, with its share of the periodic tasks, costs:")
    for name in before:
        print(f"  {name}: {(after[name] - before[name]) / matches:,.1f}")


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


def _play(cache_folder: Path, seed: str) -> float:
    """Seconds for a match in the same sandbox, with nothing else."""
    program, began = _program(cache_folder), time.monotonic()
    play_match(Referee("crapette", seed, PLAYERS, TARGET), (program, program), Limits())
    return time.monotonic() - began


def _send(number: signal.Signals, processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.send_signal(number)


def _counters(site: Cluster) -> dict[str, float]:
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
