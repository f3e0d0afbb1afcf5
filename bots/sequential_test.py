"""A sequential test of the points of pairs of matches, which works by betting.

Each hypothesis about the difference in Elo has a gambler who starts with 1, and bets against it on
each pair. If the hypothesis is true the bets are fair, so by Ville's inequality the gambler ever
holds 1 / p with a chance of at most p. That is so however the points are spread, and however
alike the two matches of a pair are.
"""

import math
from collections.abc import Sequence
from statistics import fmean

import msgspec

from bots.evidence import Evidence

# A stake is the one that would win fastest, given the variance so far. These steady it at first.
_FIRST_VARIANCE, _FIRST_PAIRS = 0.25, 4
_MAX_STAKE = 0.6
_MAX_LOSS = 0.9  # of a gambler's money, so that one freak pair can't take it all


class SequentialTest(msgspec.Struct):
    """Each `against` is the logarithm of a gambler's money."""

    pairs: int = 0
    leads: float = 0.0  # the sum of A's leads, each the mean of a pair
    squares: float = 0.0  # and of their squares
    against_a_no_better: float = 0.0
    against_b_no_better: float = 0.0
    against_a_by_margin: float = 0.0
    against_b_by_margin: float = 0.0

    def add(self, pair: Sequence[Evidence], margin: float) -> None:
        """Settle the bets on one pair, whose stakes follow only from the pairs before it."""
        lead, over_a, over_b = (
            fmean(match.surprise(elo) for match in pair) for elo in (0, margin, -margin)
        )
        shift = -Evidence(0.5, 0.5, 1).surprise(margin)  # the mean lead, if A is ahead by that
        count = self.pairs + _FIRST_PAIRS
        mean_square = (self.squares + _FIRST_VARIANCE * _FIRST_PAIRS) / count
        # A lead that is plainly wider than the margin is worth a higher stake.
        mean, error = self.leads / count, math.sqrt(mean_square / count)
        on_a, on_b, on_neither = (
            min(max(expected, shift) / mean_square, _MAX_STAKE)
            for expected in (mean - error, -mean - error, shift)
        )
        self.against_a_no_better += _log_growth(on_a * lead)
        self.against_b_no_better += _log_growth(-on_b * lead)
        self.against_a_by_margin += _log_growth(-on_neither * over_a)
        self.against_b_by_margin += _log_growth(on_neither * over_b)
        self.leads += lead
        self.pairs += 1
        self.squares += lead**2

    @property
    def for_a_difference(self) -> float:
        return max(self.against_a_no_better, self.against_b_no_better)

    @property
    def for_no_difference(self) -> float:
        return min(self.against_a_by_margin, self.against_b_by_margin)


def _log_growth(winnings: float) -> float:
    return math.log1p(max(winnings, -_MAX_LOSS))
