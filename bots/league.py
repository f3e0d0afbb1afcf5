"""A league's table, and whom to pair next so that its order is soon beyond doubt. No I/O."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple, Self

import numpy as np

from bots.evidence import CUT_SHORT
from bots.record import Result
from bots.strength import Results

Pair = tuple[int, int]  # the bots in seats 0 and 1, which are numbered from 0

# Two bots' order is settled when it takes this many standard errors for the lower to be the
# stronger by the margin. It is more than the usual 1.64, since the question is asked many times.
_SURE = 2.6
_MATCH_ERROR = 300.0  # roughly, in Elo: the standard error of a lead after one match
_OPENING_MATCHES = 2  # times the number of bots


class Outcome(NamedTuple):
    pair: Pair
    result: Result
    rounds: int


class Standing(NamedTuple):
    """`elo` and `margin`, which is half of its 95% interval, are None before a first match."""

    bot: int
    elo: float | None
    margin: float | None
    wins: int
    losses: int
    draws: int
    forfeits: int

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.draws


class League:
    """`margin` is the smallest difference that matters, in Elo."""

    def __init__(self, bots: int, margin: float) -> None:
        self.bots, self.margin, self.matches = bots, margin, 0
        self._results = Results[int]()
        self._counts: Counter[tuple[int, str]] = Counter()
        self._seatings: Counter[Pair] = Counter()
        self._sureness: np.ndarray | None = None
        self._errors = np.zeros((bots, bots))

    @classmethod
    def of(cls, bots: int, margin: float, outcomes: Mapping[int, Outcome]) -> Self:
        league = cls(bots, margin)
        for number in sorted(outcomes):
            league.add(outcomes[number])
        return league

    def add(self, outcome: Outcome) -> None:
        pair, result, rounds = outcome
        score = 0.5 if result.winner is None else 1 - result.winner
        cut_short = result.reason in CUT_SHORT
        self._results.add(*pair, score, result.scores, rounds, cut_short=cut_short)
        for seat, bot in enumerate(pair):
            kind = {None: "draws", seat: "wins"}.get(result.winner, "losses")
            self._counts[bot, kind] += 1
            self._counts[bot, "forfeits"] += kind == "losses" and cut_short
        self._seatings[pair] += 1
        self.matches += 1
        self._sureness = None

    def standings(self) -> list[Standing]:
        """Best first."""
        fitted, rows = self._results.fit(), []
        for bot in range(self.bots):
            elo, margin = fitted[bot][:2] if bot in fitted else (None, None)
            counts = (self._counts[bot, kind] for kind in Standing._fields[3:])
            rows.append(Standing(bot, elo, margin, *counts))
        return sorted(rows, key=lambda row: math.inf if row.elo is None else -row.elo)

    def is_in_doubt(self, one: int, other: int) -> bool:
        """Whether the lower of the two may really be the stronger, by the margin or more."""
        return bool(self._assess()[one, other] < _SURE)

    @property
    def is_settled(self) -> bool:
        is_open = self.matches < _OPENING_MATCHES * self.bots
        return not is_open and bool(self._assess().min() >= _SURE)

    def next_pair(self, under_way: Iterable[Pair] = ()) -> Pair:
        """The two whose order is most in doubt, allowing for the matches that have yet to end."""
        begun = Counter(under_way)
        number = self.matches + begun.total()
        if number < _OPENING_MATCHES * self.bots or len(self._results.players) < self.bots:
            first, second = next(islice(_round_robin(self.bots), number, None))
        else:
            coming = np.zeros((self.bots, self.bots))
            for pair, matches in begun.items():
                coming[min(pair), max(pair)] += matches
            expected = self._assess() * np.sqrt(1 + coming * (self._errors / _MATCH_ERROR) ** 2)
            expected[np.tril_indices(self.bots)] = np.inf
            first, second = divmod(int(expected.round(6).argmin()), self.bots)
        seatings = self._seatings + begun
        is_even = seatings[first, second] <= seatings[second, first]
        return (first, second) if is_even else (second, first)

    def _assess(self) -> np.ndarray:
        """For each two bots, by how many standard errors their order is sure."""
        if self._sureness is None:
            self._sureness = np.zeros((self.bots, self.bots))
            if played := self._results.players:
                leads, errors = self._results.fit_leads()
                among = np.ix_(played, played)
                self._errors[among] = errors
                self._sureness[among] = (np.abs(leads) + self.margin) / errors.clip(1e-9)
        return self._sureness


def _round_robin(bots: int) -> Iterator[Pair]:
    """Without end, by the circle method, so that every bot has played as soon as can be."""
    circle = list(range(bots + bots % 2))
    for _ in count():
        facing = islice(zip(circle, circle[::-1], strict=True), len(circle) // 2)
        yield from (pair for pair in facing if bots not in pair)
        circle.insert(1, circle.pop())
