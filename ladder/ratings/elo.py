"""Elo's arithmetic."""

from dataclasses import dataclass

from ladder.seasons.models import PROVISIONAL_MATCHES, STARTING_RATING

SETTLED_BOT_MATCHES = 100
SEASON_CARRY = 0.5  # how much of its distance from 1500 a rating keeps in a new season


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


def k_factor(matches_before: int, *, is_bot: bool) -> int:
    """A bot's K falls further than a person's, because a version never improves."""
    if matches_before < PROVISIONAL_MATCHES:
        return 40
    return 10 if is_bot and matches_before >= SETTLED_BOT_MATCHES else 20


def step(rating: float, opponent: float, score: float, matches_before: int, is_bot: bool) -> Step:
    k = k_factor(matches_before, is_bot=is_bot)
    return Step(rating, expected_score(rating, opponent), k, score)


def carried_over(rating: float) -> float:
    return STARTING_RATING + SEASON_CARRY * (rating - STARTING_RATING)
