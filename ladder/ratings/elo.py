"""Elo's arithmetic, with a K that follows how uncertain each rating is.

Uncertainty is a rating's standard deviation, in Elo. K and the next uncertainty are those of a
Kalman filter, much as in the Glicko system.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ladder.seasons.models import STARTING_RATING, STARTING_UNCERTAINTY

LOGITS_PER_ELO = math.log(10) / 400
MAX_K = 400
# Opponents' errors aren't independent, and the start may be far off. So this share of each change
# stays uncertain, which keeps K large for as long as results are surprising.
UNCONFIRMED_SHARE = 0.5
NEW_VERSION_CHANGE = 200  # how far a new version usually is from the last one, in Elo
SEASON_CARRY = 0.5  # how much of its distance from 1500 a rating keeps, in a season with no anchors


class Floor(NamedTuple):
    """How settled a rating may become."""

    uncertainty: float
    k: int


VERSION_FLOOR = Floor(uncertainty=26, k=1)  # K is then 4 against a settled opponent
IMPROVING_FLOOR = Floor(uncertainty=60, k=10)  # and here it is 20


class Rating(NamedTuple):
    value: float
    uncertainty: float  # 0 for an anchor
    can_improve: bool  # a person or a remote bot can, and a version can't

    @property
    def floor(self) -> Floor:
        return IMPROVING_FLOOR if self.can_improve else VERSION_FLOOR


@dataclass(frozen=True)
class Step:
    """What one match does to one rating."""

    before: float
    expected: float
    k: int
    score: float

    @property
    def after(self) -> float:
        return self.before + self.k * (self.score - self.expected)


def expected_score(rating: float, opponent: float) -> float:
    return float(1 / (1 + 10 ** ((opponent - rating) / 400)))


def step(own: Rating, opponent: Rating, score: float) -> Step:
    expected = expected_score(own.value, opponent.value)
    return Step(own.value, expected, k_factor(own, opponent), score)


def k_factor(own: Rating, opponent: Rating) -> int:
    """K grows with the rating's own uncertainty, and shrinks with its opponent's."""
    if own.uncertainty == 0:
        return 0
    both = own.uncertainty**2 + opponent.uncertainty**2
    k = LOGITS_PER_ELO * own.uncertainty**2 / (1 + _information(own, opponent) * both)
    return min(max(round(k), own.floor.k), MAX_K)


def uncertainty_after(own: Rating, opponent: Rating, score: float) -> float:
    """A match between equals narrows it the most, a certain one hardly, and an upset widens it."""
    if own.uncertainty == 0:
        return 0
    information = _information(own, opponent)
    information /= 1 + information * opponent.uncertainty**2
    narrowed = 1 / math.sqrt(own.uncertainty**-2 + information)
    change = step(own, opponent, score).after - own.value
    return max(widen_uncertainty(narrowed, UNCONFIRMED_SHARE * change), own.floor.uncertainty)


def widen_uncertainty(uncertainty: float, *changes: float) -> float:
    """Allow for changes of these sizes that no match has confirmed. An anchor stays fixed."""
    return min(math.hypot(uncertainty, *changes), STARTING_UNCERTAINTY) if uncertainty else 0


def carried_over(rating: float) -> float:
    return STARTING_RATING + SEASON_CARRY * (rating - STARTING_RATING)


def _information(own: Rating, opponent: Rating) -> float:
    """The Fisher information of one result about the difference between the two ratings."""
    expected = expected_score(own.value, opponent.value)
    return LOGITS_PER_ELO**2 * expected * (1 - expected)
