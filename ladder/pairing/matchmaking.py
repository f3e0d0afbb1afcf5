"""Choosing the pairs that say most about ratings. It uses no database, so it can be simulated."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

MAX_WAIT_SECONDS = 3600.0
REMEMBERED_OPPONENTS = 8
NEIGHBOURS = 20  # on each side
KNOWN_AFTER = 100  # matches; from then on an entrant's priority no longer falls

# An entrant's target rating is this share of the way from its own to a random other's. Close pairs
# are best once ratings are known, but with only those a new ladder would stay bunched around 1500.
REACH_WHEN_KNOWN, REACH_WHEN_NEW = 0.25, 1.0

# An opponent's cost is its distance in Elo from the target, plus up to this much for each of these.
UNCERTAINTY_COST = 150
JUST_PLAYED_COST = 100


@dataclass(eq=False)
class Entrant:
    id: int
    owner: int | None  # None for a house bot
    rating: float
    matches: int  # by the version that plays now, this season, counting those under way
    waited: float  # seconds since it was last paired
    runtime: str = "python"
    opponents: list[int] = field(default_factory=list)
    seat_balance: int = 0
    room: float = math.inf  # how many more matches it can play at once

    def wants_match(self, eager_matches: int) -> bool:
        """Once its rating is known, an entrant asks for matches ever less often.

        This is what lets an idle site slow down. It can still be chosen as an opponent.
        """
        surplus = self.matches - (0 if self.owner is None else eager_matches)
        return self.room > 0 and self.waited >= min(max(surplus, 0) ** 2, MAX_WAIT_SECONDS)

    def record_match(self, opponent: "Entrant", seat: int) -> None:
        self.matches += 1
        self.room -= 1
        self.waited = 0
        self.opponents = [*self.opponents, opponent.id][-REMEMBERED_OPPONENTS:]
        self.seat_balance += 1 if seat == 0 else -1


class Field:
    """The entrants of one ladder, and the choice among them."""

    def __init__(
        self,
        entrants: Iterable[Entrant],
        random: Random,
        can_play: Callable[[str, str], bool] = lambda *_: True,
    ) -> None:
        self.entrants = sorted(entrants, key=lambda entrant: entrant.rating)
        self.random = random
        self.can_play = can_play
        # One rating for each owner, so that one owner's many bots don't skew the targets.
        self.owner_ratings = list({e.owner: e.rating for e in self.entrants}.values())
        known = fmean(min(entrant.matches / KNOWN_AFTER, 1) for entrant in self.entrants)
        self.reach = REACH_WHEN_NEW + known * (REACH_WHEN_KNOWN - REACH_WHEN_NEW)

    def pairs(self, eager_matches: int, *, house: bool) -> Iterator[tuple[Entrant, Entrant]]:
        """Yield pairs in seat order, the most useful first, for as long as anyone wants a match.

        `house` says whether to find matches for house bots or for authors' bots. Each pair is
        recorded in its entrants as it is yielded.
        """
        runtimes = {entrant.runtime for entrant in self.entrants}
        # Skip the bots that no worker can run, or each would search the whole field at every tick.
        playable = {own for own in runtimes if any(self.can_play(own, other) for other in runtimes)}
        askers = [e for e in self.entrants if (e.owner is None) == house and e.runtime in playable]
        unmatched: set[Entrant] = set()
        while askers := [e for e in askers if e not in unmatched and e.wants_match(eager_matches)]:
            for asker in _one_for_each_owner(askers):
                if not asker.wants_match(eager_matches):
                    continue  # it has just been someone's opponent
                if opponent := self._opponent(asker):
                    yield self._assign_seats(asker, opponent)
                else:
                    unmatched.add(asker)

    def _opponent(self, asker: Entrant) -> Entrant | None:
        target = asker.rating + self.reach * (self.random.choice(self.owner_ratings) - asker.rating)
        place = bisect_left(self.entrants, target, key=lambda entrant: entrant.rating)
        near = self.entrants[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
        for pool in (near, self.entrants):
            others = [other for other in pool if self._may_meet(asker, other)]
            if fresh := [other for other in others if _last_met(asker, other) == (0, 0)]:
                return min(fresh, key=lambda other: _cost(other, target))
        return min(others, key=lambda other: _last_met(asker, other), default=None)

    def _may_meet(self, asker: Entrant, other: Entrant) -> bool:
        rivals = other is not asker and (asker.owner is None or asker.owner != other.owner)
        return rivals and other.room > 0 and self.can_play(asker.runtime, other.runtime)

    def _assign_seats(self, *pair: Entrant) -> tuple[Entrant, Entrant]:
        first, second = sorted(pair, key=lambda e: (e.seat_balance, self.random.random()))
        first.record_match(second, seat=0)
        second.record_match(first, seat=1)
        return first, second


def _one_for_each_owner(askers: list[Entrant]) -> Iterable[Entrant]:
    """New versions first. Then priority grows with the wait, so that nobody starves.

    An owner's bots share its priority, so that many can't crowd out the rest.
    """
    per_owner = Counter(asker.owner for asker in askers)

    def priority(asker: Entrant) -> tuple[bool, float]:
        uncertainty = 1 / (1 + min(asker.matches, KNOWN_AFTER))
        return asker.matches == 0, (asker.waited + 1e-3) * uncertainty / per_owner[asker.owner]

    best: dict[int | None, Entrant] = {}
    for asker in sorted(askers, key=priority, reverse=True):
        best.setdefault(asker.owner, asker)
    return best.values()


def _cost(opponent: Entrant, target: float) -> float:
    return (
        abs(opponent.rating - target)
        + UNCERTAINTY_COST / math.sqrt(1 + opponent.matches)
        + JUST_PLAYED_COST / (1 + opponent.waited)
    )


def _last_met(asker: Entrant, other: Entrant) -> tuple[int, int]:
    """For each of the two: 0 if it remembers no meeting, and higher for a more recent one."""
    return _recency(asker.opponents, other.id), _recency(other.opponents, asker.id)


def _recency(opponents: list[int], entrant_id: int) -> int:
    if entrant_id not in opponents:
        return 0
    return REMEMBERED_OPPONENTS - opponents[::-1].index(entrant_id)
