"""Playing many matches between two bots, in several processes at once."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from bots.cli.home import Bot
from bots.limits import Limits
from bots.match import play_match
from bots.record import Result
from bots.referee import Referee
from bots.sandbox import IS_WINDOWS, SandboxError

_MOST_JOBS_ON_WINDOWS = 61  # Python refuses a larger pool there
_unwanted = threading.Event()  # in a worker: the series needs no more matches


class Played(NamedTuple):
    seed: str
    seat_of_a: int
    result: Result
    rounds: int


@dataclass(frozen=True)
class Series:
    """Each match has deals of its own, and the bots change seats each time."""

    bots: tuple[Bot, Bot]
    variant: str
    target: int
    seed: str

    def play(self, count: int | None, jobs: int) -> Generator[Played, None, None]:
        """Yield the matches in the order they began: `count` of them, or until it is closed."""
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS) if IS_WINDOWS else jobs
        numbers = itertools.islice(itertools.count(), count)
        context = multiprocessing.get_context("spawn")
        line, our_end = context.Pipe(duplex=False)
        with ProcessPoolExecutor(jobs, context, _start_worker, (line,)) as pool, our_end:
            begun: deque[Future[Played]] = deque()
            try:
                while True:
                    more = itertools.islice(numbers, 3 * jobs - len(begun))
                    begun.extend(pool.submit(self.play_one, number) for number in more)
                    if not begun:
                        return
                    yield begun.popleft().result()
            except BrokenExecutor as error:
                raise SandboxError("one of the processes that play was killed") from error

    def play_one(self, number: int) -> Played:
        _stop_if_unwanted()
        seed, seat_of_a = f"{self.seed}-{number}", number % 2
        first, second = self.bots[seat_of_a], self.bots[1 - seat_of_a]
        referee = Referee(self.variant, seed, (first.player, second.player), self.target)
        play_match(referee, (first.program, second.program), Limits(), _stop_if_unwanted)
        assert referee.result, "the match was played to its end"
        return Played(seed, seat_of_a, referee.result, referee.number)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_worker(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    threading.Thread(target=_follow_parent, args=(line,), daemon=True).start()


def _follow_parent(line: Connection) -> None:
    """Give up the match when the parent hangs up, and don't outlive a parent that is killed."""
    wait([line])
    _unwanted.set()
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _stop_if_unwanted() -> None:
    if _unwanted.is_set():
        raise InterruptedError
