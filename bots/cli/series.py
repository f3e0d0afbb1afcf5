"""Playing many matches between two bots, in several processes at once."""

import itertools
import os
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, NamedTuple

import typer

from bots.cli.home import Bot
from bots.cli.pool import Pool
from bots.cli.terms import Terms
from bots.limits import Limits
from bots.protocol import Rules
from bots.record import Record, Result

MATCHES_AHEAD = 3  # for each process, so that none waits while a long match holds up the order

JobsOption = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Matches at once.", show_default="all cores")
]


class Played(NamedTuple):
    seed: str
    seat_of_a: int
    result: Result
    rounds: int
    record: Record | None = None


@dataclass(frozen=True)
class Series:
    """Each seed is played twice, with the bots changing seats. They start afresh each time."""

    bots: tuple[Bot, Bot]
    variant: str
    target: int | None
    seed: str
    rules: Rules | None = None
    limits: Limits = field(default_factory=Limits)

    def play(self, count: int | None, jobs: int) -> Generator[Played, None, None]:
        """Yield the matches in the order they began: `count` of them, or until it is closed."""
        finished: dict[int, Played] = {}
        unbegun = iter(itertools.count() if count is None else range(count))
        with Pool[Played](jobs) as pool:
            for due in itertools.count() if count is None else range(count):
                for number in itertools.islice(unbegun, 1 if due else MATCHES_AHEAD * jobs):
                    pool.submit(number, partial(self.play_one, number))
                while due not in finished:
                    number, finished[number] = pool.next_finished()
                yield finished.pop(due)

    def play_one(self, number: int) -> Played:
        seed, seat_of_a = f"{self.seed}-{number // 2}", number % 2
        seated = self.bots[seat_of_a], self.bots[1 - seat_of_a]
        record = Terms(self.variant, self.target, self.rules, self.limits).record_match(
            seated, seed
        )
        assert record.result, "the match was played to its end"
        return Played(seed, seat_of_a, record.result, len(record.rounds), record)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
