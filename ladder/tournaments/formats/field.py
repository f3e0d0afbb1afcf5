"""What a format knows of a tournament. An entrant is its seed: 1 is the best."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

# The first takes seat 0. None is an empty place, which gives the other a bye.
Pair = tuple[int | None, int | None]


@dataclass(frozen=True)
class Result:
    """The result of a match, or the total of a pairing's matches, in the order of the pair."""

    scores: tuple[float, float] = (0, 0)
    points: tuple[int, int] = (0, 0)
    winner: int | None = None  # 0 or 1
    decided_by: str = ""


@dataclass(frozen=True)
class Meeting:
    """A pairing that has been decided."""

    round: int
    pair: Pair
    result: Result
    board: int = 0

    @property
    def winner(self) -> int | None:
        return None if self.result.winner is None else self.pair[self.result.winner]

    @property
    def loser(self) -> int | None:
        return None if self.result.winner is None else self.pair[1 - self.result.winner]


class Appearance(NamedTuple):
    """A meeting from the side of one of its entrants."""

    round: int
    side: int
    opponent: int | None
    score: float
    points: int
    has_won: bool
    has_lost: bool


@dataclass(frozen=True)
class Field:
    size: int
    present: Set[int]  # those who haven't withdrawn
    meetings: Sequence[Meeting] = ()  # by round, then by board

    def appearances(self) -> dict[int, list[Appearance]]:
        appearances: dict[int, list[Appearance]] = {seed: [] for seed in range(1, self.size + 1)}
        for meeting in self.meetings:
            for seed, appearance in _appearances(meeting):
                appearances[seed].append(appearance)
        return appearances


def _appearances(meeting: Meeting) -> Iterator[tuple[int, Appearance]]:
    result = meeting.result
    for side, seed in enumerate(meeting.pair):
        if seed is not None:
            opponent, score = meeting.pair[1 - side], result.scores[side]
            has_won = result.winner == side
            has_lost = (
                opponent is not None and not has_won and not (result.winner is None and score)
            )
            points = result.points[side]
            yield seed, Appearance(meeting.round, side, opponent, score, points, has_won, has_lost)
